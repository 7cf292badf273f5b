"""Mail, push, and how often the outbox is emptied."""

from email.utils import formataddr
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import mail_sender
from cardclub.settings.base import CLUB_NAME, CLUB_URL, env

_mail_url = env.str("EMAIL_URL", "").strip()
try:
    _mail = env.email_url_config(_mail_url or "consolemail://")
    (_mail["EMAIL_HOST"] or "").encode("idna")
except (ImproperlyConfigured, ValueError):
    # The address is not repeated, as it may hold a password.
    raise ImproperlyConfigured(
        "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587. "
        "In the password, write / as %2F, # as %23 and ? as %3F."
    ) from None

SENDS_MAIL = bool(_mail_url)
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
# Port 465 speaks TLS from the first byte, whichever scheme names it.
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False) or _mail["EMAIL_PORT"] == 465
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False) and not EMAIL_USE_SSL
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
if not f"{EMAIL_HOST_USER}{EMAIL_HOST_PASSWORD}".isascii():
    raise ImproperlyConfigured(
        "The user name and password in EMAIL_URL must be ASCII, as Python's SMTP client sends no "
        "other letters. Choose another password."
    )
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = mail_sender("CARDCLUB_MAIL_FROM") or formataddr(
    (CLUB_NAME, f"club@{urlsplit(CLUB_URL).hostname}")
)

# A host is reached by HTTPS on port 443, and a leading dot takes in every subdomain.
# A whole origin, such as http://127.0.0.1:9000, allows just that.
PUSH_HOSTS = env.str("CARDCLUB_PUSH_HOSTS", "").lower().replace(",", " ").split() or [
    "fcm.googleapis.com",
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
]
PUSH_TIMEOUT = 5

# Runs expire, so that they do not pile up in front of the game clocks while no worker is there.
NOTICE_SCHEDULE = {
    "send-mail": {"task": "accounts.tasks.send_mail", "schedule": 2, "options": {"expires": 10}},
    "send-push": {"task": "accounts.tasks.send_push", "schedule": 2, "options": {"expires": 10}},
    "prune": {"task": "accounts.tasks.prune", "schedule": 3600, "options": {"expires": 3600}},
}
