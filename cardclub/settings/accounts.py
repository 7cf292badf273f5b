"""Members and sign-in."""

from django.core.exceptions import ImproperlyConfigured

from cardclub.settings.base import env
from cardclub.settings.notices import SENDS_MAIL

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

ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "none"
ACCOUNT_SESSION_REMEMBER = True
