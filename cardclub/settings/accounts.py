"""Members and sign-in."""

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import text, whole_number
from cardclub.settings.notices import SENDS_MAIL

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["games.access.sessions.Backend"]
SESSION_ENGINE = "games.access.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

# Refused as members' names, in every language that has a translation of them.
RESERVED_NAMES = [
    "Bot",
    "Former member",
    *(f"{kind} bot" for kind in ("Plain", "Sharp", "Chick", "Rabbit", "Badger", "Fox", "Owl")),
]

SIGNUP = text("CARDCLUB_SIGNUP", "open").lower()
if SIGNUP not in ("open", "invitation"):
    raise ImproperlyConfigured(f"CARDCLUB_SIGNUP must be open or invitation, not {SIGNUP!r}.")

ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_ADAPTER = "accounts.adapter.ClubAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.entrance.SignupForm",
    "login": "accounts.forms.entrance.LoginForm",
    "reset_password": "accounts.forms.entrance.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.entrance.ChoosePasswordForm",
}
# The club's own views turn members away, and let guests sign in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Within this time, confirming an address in the browser that signed up also signs in.
ACCOUNT_LOGIN_TIMEOUT = 24 * 3600

MFA_ADAPTER = "accounts.sign_in.passkeys.PasskeyAdapter"
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True

# For each network address, which a whole party may share.
_signups = whole_number("CARDCLUB_SIGNUPS_PER_HOUR", 100, least=1)
_signins = whole_number("CARDCLUB_SIGNINS_PER_MINUTE", 60, least=1)
ACCOUNT_RATE_LIMITS = {
    "signup": f"{_signups}/h/ip",
    # A whole evening may come by its organiser's link, in one hall.
    "tournament_guest": f"{4 * _signups}/h/ip",
    "login": f"{_signins}/m/ip",
    "login_failed": f"{_signins}/m/ip,10/10m/key",
    "reset_password": f"{_signups}/h/ip,5/h/key",
    "reset_password_from_key": f"{_signins}/m/ip",
    "request_login_code": f"{_signups}/h/ip,5/h/key,20/d/key",
    "sign_in_key": f"{2 * _signins}/m/ip",
    # The operator chose this code, so it may be short. The key is the same for everybody.
    "setup_code": "5/10m/ip,30/h/key",
    "pair_screen": "10/10m/user,30/10m/ip",
    "confirm_email": "1/m/key,10/d/key",
    "manage_email": "10/h/user",
    "download_data": "10/h/user",
}
