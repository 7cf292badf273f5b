"""Mail, push, and how often the outbox is emptied."""

import re
import socket
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import mail_sender, text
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
if EMAIL_BACKEND == "django.core.mail.backends.smtp.EmailBackend":
    EMAIL_BACKEND = "accounts.notices.channels.smtp.EmailBackend"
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


def _first_full_name(*hosts: str) -> str:
    """The first that is a name on the internet, and not an IP address or a local name."""
    full = r"([a-z0-9-]+\.)+(?!(local|localdomain|localhost)$)[a-z][a-z0-9-]+"
    return next((host for host in map(str.lower, hosts) if re.fullmatch(full, host)), "")


_club_host = urlsplit(CLUB_URL).hostname or ""
_sender_domain = parseaddr(DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
_greeting = text("CARDCLUB_MAIL_GREETING")
if _greeting and not _first_full_name(_greeting):
    raise ImproperlyConfigured(
        "CARDCLUB_MAIL_GREETING must be a full host name, such as club.example.org, "
        f"not {_greeting!r}."
    )
_full_name = _first_full_name(_greeting, _club_host, _sender_domain, socket.gethostname())
# A client that has no name greets with an address in brackets (RFC 5321, 4.1.4).
MAIL_GREETING = _full_name or "[127.0.0.1]"
# What Message-IDs end in.
MAIL_DOMAIN = _first_full_name(_sender_domain, _full_name, "cardclub.invalid")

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
