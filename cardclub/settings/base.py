"""Settings for the apps, middleware, templates, static files, languages and logging."""

import secrets
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from cardclub.environment import public_url, switch, text
from cardclub.hosting.home import Home
from cardclub.hosting.reach import SUPERVISED_VARIABLE, ReachFile
from cardclub.web.static_version import static_version

PACKAGE = Path(__file__).resolve().parent.parent
HOME = Home.from_environment()

CLUB_NAME = text("CARDCLUB_NAME", "Card Club")
# Empty unless the variable is set. `accounts.links` gives the address that is in force.
CLUB_URL = public_url("CARDCLUB_URL")
REACH = ReachFile(HOME)
# Only `up` can act on a choice of reach.
SUPERVISED = bool(text(SUPERVISED_VARIABLE))
SETUP_CODE = text("CARDCLUB_SETUP_CODE")
DEBUG = bool(switch("CARDCLUB_DEBUG"))

# Until a club exists there is nothing to sign, and commands such as `verify` leave no files.
SECRET_KEY = (
    text("SECRET_KEY")
    or (HOME.ensure_secret() if text("DATABASE_URL") else HOME.stored_secret())
    or secrets.token_urlsafe(50)
)

INSTALLED_APPS = [
    "cardclub",
    "accounts",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "cardclub.web.static_files.StaticFilesMiddleware",
    "cardclub.web.compression.CompressionMiddleware",
    "cardclub.web.gate.GateMiddleware",
    "cardclub.web.bad_input.BadInputMiddleware",
    "cardclub.web.copied_links.CopiedLinkMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.resent_forms.resent_forms_middleware",
    "accounts.sign_in.people.PeopleMiddleware",
    "accounts.visitors.visitor_middleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.member_middleware",
    "cardclub.staff.middleware.front_page_middleware",
    "games.access.gate.PageGateMiddleware",
    "games.serving.api.coded_405",
]

ROOT_URLCONF = "cardclub.urls"
ASGI_APPLICATION = "cardclub.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries the checkout's top-level templates and seeds inside the package.
_top = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
SEEDS = _top / "seeds"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_top / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.lobby.pages.header.header",
            ],
            "libraries": {
                "history": "games.history.pages.tags",
                "nights": "games.tables.pages.night_tags",
                "orders": "games.tables.pages.tags",
            },
        },
    },
]

if DEBUG:
    # Django would cache templates even in debug mode, as its own server reloads them.
    TEMPLATES[0]["APP_DIRS"] = False
    TEMPLATES[0]["OPTIONS"]["loaders"] = [
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]

_version = static_version()
STATIC_URL = "/static/" if DEBUG else f"/static/{_version}/"
STATIC_ROOT = HOME.path / "static" / _version
# As an app, ninja would be imported by the worker and by every command, at 12 MB each.
STATICFILES_DIRS = [str(distribution("django-ninja").locate_file("ninja/static"))]
SERVESTATIC_USE_FINDERS = SERVESTATIC_AUTOREFRESH = DEBUG

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("sv", "Svenska"), ("nl", "Nederlands"), ("fr", "Français")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "format": f"%(asctime)s {text('CARDCLUB_PROCESS', 'club')} %(levelname)s %(message)s",
            "datefmt": "%Y-%m-%d %H:%M:%S",
        }
    },
    "filters": {
        "outage": {"()": "cardclub.outage_log.OutageFilter"},
        "abandoned": {"()": "cardclub.outage_log.AbandonedRequestFilter"},
    },
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outage"]}
    },
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "asyncio": {"filters": ["abandoned"]},
        "psycopg.pool": {"level": "ERROR"},
        # A refusal is ordinary, and its address may hold a private link.
        "django.request": {"level": "ERROR"},
    },
}
