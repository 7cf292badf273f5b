"""The names by which the club goes at mail servers and push services. They follow its address."""

import re
import socket
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings

from accounts.links import club_link


def sender() -> str:
    if settings.MAIL_FROM_IS_GIVEN:
        return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    return f"club@{_host()}"


def mail_greeting() -> str:
    # A client that has no name greets with an address in brackets (RFC 5321, 4.1.4).
    return settings.MAIL_GREETING or _own_full_name() or "[127.0.0.1]"


def mail_domain() -> str:
    """The domain in Message-ID headers."""
    names = (_sender_domain(), settings.MAIL_GREETING, _own_full_name(), "cardclub.invalid")
    return _first_full_name(*names)


def push_contact() -> str:
    """The VAPID subject. Apple refuses a local name, so the last resort is a reserved domain."""
    if club_link("").startswith("https:") and _first_full_name(_host()):
        return f"https://{_host()}"
    return f"mailto:{sender() if _first_full_name(_sender_domain()) else 'club@example.com'}"


def _own_full_name() -> str:
    return _first_full_name(_host(), _sender_domain(), socket.gethostname())


def _first_full_name(*hosts: str) -> str:
    full = (host for host in map(str.lower, hosts) if re.fullmatch(settings.FULL_HOST_NAME, host))
    return next(full, "")


def _host() -> str:
    return urlsplit(club_link("")).hostname or ""


def _sender_domain() -> str:
    return sender().rpartition("@")[2]
