"""The apps, the request path, templates, static files and languages."""

import secrets
from pathlib import Path
from typing import Any

import environ

from cardclub.environment import public_url, text
from cardclub.hosting.home import Home
from cardclub.web.static_version import static_version

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent.parent
HOME = Home.from_environment()

CLUB_NAME = text("CARDCLUB_NAME", "Card Club")
CLUB_URL = public_url("CARDCLUB_URL") or HOME.last_url() or "http://localhost:8000"
DEBUG = env.bool("CARDCLUB_DEBUG", False)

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
    "ninja",
]

MIDDLEWARE = [
    "cardclub.web.https.RedirectLoopMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "cardclub.web.static_files.StaticFilesMiddleware",
    "cardclub.web.compression.CompressionMiddleware",
    "cardclub.web.gate.GateMiddleware",
    "cardclub.web.bad_input.BadInputMiddleware",
    "csp.middleware.CSPMiddleware",
    "cardclub.web.cookies.OwnCookiesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.member_middleware",
    "games.pages.gate.PageGateMiddleware",
    "games.api.coded_405",
]

ROOT_URLCONF = "cardclub.urls"
SESSION_ENGINE = "cardclub.web.sessions"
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
                "games.pages.header.header",
            ],
        },
    },
]

FORM_RENDERER = "cardclub.web.fragments.FormRenderer"

if DEBUG:
    # Django would cache templates even here, trusting its own server to restart.
    TEMPLATES[0]["APP_DIRS"] = False
    TEMPLATES[0]["OPTIONS"]["loaders"] = [
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]

_version = static_version()
STATIC_URL = "/static/" if DEBUG else f"/static/{_version}/"
STATIC_ROOT = HOME.path / "static" / _version
STORAGES = {"staticfiles": {"BACKEND": "cardclub.web.static_urls.RememberingStorage"}}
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
