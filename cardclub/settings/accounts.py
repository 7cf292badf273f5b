"""Members, sign-in, mail and push."""

from email.utils import formataddr
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from cardclub.settings.base import CLUB_NAME, CLUB_URL, env

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

# Refused as members' names, in every language that has a translation of them.
RESERVED_NAMES = ["Bot", "Plain", "Sharp", "Plain bot", "Sharp bot", "Former member"]

SIGNUP = env.str("CARDCLUB_SIGNUP", "open").strip().lower() or "open"
if SIGNUP not in ("open", "invitation"):
    raise ImproperlyConfigured(f"CARDCLUB_SIGNUP must be open or invitation, not {SIGNUP!r}.")

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
_mail = env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://")
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.str("CARDCLUB_MAIL_FROM", "") or formataddr(
    (CLUB_NAME, f"club@{urlsplit(CLUB_URL).hostname}")
)

# A leading dot takes in every subdomain.
PUSH_HOSTS = env.list(
    "CARDCLUB_PUSH_HOSTS",
    default=[
        "fcm.googleapis.com",
        ".push.services.mozilla.com",
        ".push.apple.com",
        ".notify.windows.com",
    ],
)

ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "none"
ACCOUNT_SESSION_REMEMBER = True
