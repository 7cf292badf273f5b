"""What daphne serves: the pages, the API and the sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop

from cardclub.web.handler import OneThreadHandler
from cardclub.web.proxy import behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")
django.setup(set_prefix=False)

# These need the apps, which the line above has loaded.
from cardclub.web.admission import admitting  # noqa: E402
from cardclub.web.bad_input import with_plain_content_type  # noqa: E402
from cardclub.web.socket_origin import from_own_origin  # noqa: E402
from games.live.heartbeats import start_web_process  # noqa: E402
from games.live.routing import routes  # noqa: E402

http = with_plain_content_type(admitting(OneThreadHandler()))  # type: ignore[arg-type]
sockets = from_own_origin(URLRouter(routes))
application = behind_proxy(ProtocolTypeRouter({"http": http, "websocket": sockets}))

# daphne has no lifespan events. This runs when its loop does.
twisted_loop.call_soon(start_web_process)
