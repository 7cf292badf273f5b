"""The ASGI application that daphne serves: the pages, the API and the WebSockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")
django.setup(set_prefix=False)

# These modules import models, so they must come after django.setup().
from cardclub.web.admission import admitting  # noqa: E402
from cardclub.web.handler import OneThreadHandler  # noqa: E402
from cardclub.web.proxy import behind_proxy  # noqa: E402
from cardclub.web.reach_check import with_check_socket  # noqa: E402
from cardclub.web.socket_origin import from_own_origin  # noqa: E402
from games.live.heartbeats import start_web_process  # noqa: E402
from games.routing import routes  # noqa: E402

http = admitting(OneThreadHandler())  # type: ignore[arg-type]
sockets = with_check_socket(from_own_origin(URLRouter(routes)))
application = behind_proxy(ProtocolTypeRouter({"http": http, "websocket": sockets}))

# daphne has no lifespan events. This callback runs when its event loop starts.
twisted_loop.call_soon(start_web_process)
