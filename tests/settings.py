"""The club's own settings, on a throw-away data folder whatever the environment says."""

import atexit
import os
import shutil
import tempfile

from tests.support.club import is_club_variable

for _name in list(filter(is_club_variable, os.environ)):
    del os.environ[_name]
os.environ["CARDCLUB_HOME"] = tempfile.mkdtemp(prefix="cardclub-test-")
atexit.register(shutil.rmtree, os.environ["CARDCLUB_HOME"], ignore_errors=True)

from cardclub.settings import *  # noqa: E402, F403

CLUB_URL = "http://localhost:8000"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0  # noqa: F405
DATABASES["default"]["TEST"] = {"TEMPLATE": DATABASES["default"]["NAME"]}  # noqa: F405
STATIC_URL = "/static/"
# Each test client loads the middleware afresh. So it must neither collect nor list static files.
STATIC_ROOT = PACKAGE / "static"  # noqa: F405
SERVESTATIC_AUTOREFRESH = True
