"""Settings for mail, push and chat apps, and the schedule on which notices are sent."""

import re

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import mail_sender, text
from cardclub.service_urls import mail_settings
from cardclub.settings.base import LANGUAGE_CODE, LANGUAGES

SENDS_MAIL = bool(text("EMAIL_URL"))
_mail = mail_settings(text("EMAIL_URL", "dummymail://"))
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
if EMAIL_BACKEND == "django.core.mail.backends.smtp.EmailBackend":
    EMAIL_BACKEND = "accounts.notices.channels.smtp.EmailBackend"
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
# Port 465 uses implicit TLS, whatever the URL's scheme says.
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False) or _mail["EMAIL_PORT"] == 465
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False) and not EMAIL_USE_SSL
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 10
MAIL_FROM_IS_GIVEN = bool(text("CARDCLUB_MAIL_FROM"))
# Without the variable, accounts.notices.own_names makes a sender from the club's address.
DEFAULT_FROM_EMAIL = SERVER_EMAIL = mail_sender("CARDCLUB_MAIL_FROM") or "club@localhost"

# A fully qualified domain name that is not a local one.
FULL_HOST_NAME = r"([a-z0-9-]+\.)+(?!(local|localdomain|localhost)$)[a-z][a-z0-9-]+"
MAIL_GREETING = text("CARDCLUB_MAIL_GREETING").lower()
if MAIL_GREETING and not re.fullmatch(FULL_HOST_NAME, MAIL_GREETING):
    raise ImproperlyConfigured(
        "CARDCLUB_MAIL_GREETING must be a full host name, such as club.example.org, "
        f"not {MAIL_GREETING!r}."
    )

# A host is reached by HTTPS on port 443, and a leading dot includes every subdomain.
# A whole origin, such as http://127.0.0.1:9000, allows just that.
PUSH_HOSTS = text("CARDCLUB_PUSH_HOSTS").lower().replace(",", " ").split() or [
    "fcm.googleapis.com",
    "jmt17.google.com",  # Chrome's Beta, Dev and Canary builds.
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
]
PUSH_TIMEOUT = 5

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

# An address may hold commas of its own, so a comma is a separator only before a scheme.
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
    "prune": {"task": "accounts.tasks.prune", "schedule": 3600, "options": {"expires": 3600}},
}
