"""Mail, push, chat apps, and how often the outbox is emptied."""

import re
import socket
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import mail_sender, text
from cardclub.settings.base import CLUB_NAME, CLUB_URL, LANGUAGE_CODE, LANGUAGES, env

_mail_url = env.str("EMAIL_URL", "").strip()
try:
    _mail = env.email_url_config(_mail_url or "consolemail://")
    (_mail["EMAIL_HOST"] or "").encode("idna")
    if "#" in _mail_url or (
        "@" in _mail_url and "smtp" in _mail_url[:4] and not _mail["EMAIL_HOST_USER"]
    ):
        raise ValueError  # A bare /, ? or # has cut the password short.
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
MAIL_FROM_IS_GIVEN = bool(text("CARDCLUB_MAIL_FROM"))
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
    "jmt17.google.com",  # Chrome's Beta, Dev and Canary builds.
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
]
PUSH_TIMEOUT = 5
# The VAPID subject. Apple refuses one at a local name, so the last resort is a reserved domain.
if CLUB_URL.startswith("https:") and _first_full_name(_club_host):
    PUSH_CONTACT = f"https://{_club_host}"
elif _first_full_name(_sender_domain):
    PUSH_CONTACT = f"mailto:{parseaddr(DEFAULT_FROM_EMAIL)[1]}"
else:
    PUSH_CONTACT = "mailto:club@example.com"

# The ntfy servers that members may name besides ntfy.sh, as origins.
CHAT_HOSTS = [
    (host if "://" in host else f"https://{host}").rstrip("/").removesuffix(":443")
    for host in text("CARDCLUB_CHAT_HOSTS").lower().replace(",", " ").split()
]
if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", host) for host in CHAT_HOSTS):
    raise ImproperlyConfigured(
        "CARDCLUB_CHAT_HOSTS must list servers without a path or a password, such as "
        "ntfy.example.org or http://192.168.1.5:8080."
    )
CHAT_TIMEOUT = 5

# An address may hold commas of its own, so a comma parts two only before a scheme.
CHANNEL_URLS = [
    url for url in re.split(r",?\s+|,(?=\w+://)|,$", text("CARDCLUB_CHANNEL_URLS")) if url
]
if not all(re.match(r"\w+://", url) for url in CHANNEL_URLS):
    # The value is not repeated, as it holds tokens.
    raise ImproperlyConfigured(
        "CARDCLUB_CHANNEL_URLS must be Apprise addresses with spaces between them, such as "
        "ntfys://ntfy.sh/TOPIC or a Discord webhook's link."
    )
CHANNEL_LANGUAGE = text("CARDCLUB_CHANNEL_LANGUAGE", LANGUAGE_CODE).lower()
if CHANNEL_LANGUAGE not in dict(LANGUAGES):
    raise ImproperlyConfigured(
        f"CARDCLUB_CHANNEL_LANGUAGE must be one of {', '.join(dict(LANGUAGES))}, "
        f"not {CHANNEL_LANGUAGE!r}."
    )

# Tasks expire, so that a backlog from a time with no worker does not delay the game clocks.
NOTICE_SCHEDULE = {
    "send-mail": {"task": "accounts.tasks.send_mail", "schedule": 2, "options": {"expires": 10}},
    "send-push": {"task": "accounts.tasks.send_push", "schedule": 2, "options": {"expires": 10}},
    "send-chat": {"task": "accounts.tasks.send_chat", "schedule": 2, "options": {"expires": 10}},
    "prune": {"task": "accounts.tasks.prune", "schedule": 3600, "options": {"expires": 3600}},
}
