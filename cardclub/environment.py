"""Settings from environment variables. A value that is not valid raises an error that names it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import formataddr
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str, default: str = "") -> str:
    """An empty variable counts as an unset one, as Compose and systemd often pass those.

    `Env.str` would take a value that starts with $, as a key may, for another variable's name.
    """
    return os.environ.get(name, "").strip() or default


@contextmanager
def _must_be(name: str, valid: str) -> Iterator[None]:
    """A ValueError in the block becomes an error that says what the variable must be."""
    try:
        yield
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be {valid}, not {text(name)!r}.") from None


def switch(name: str) -> bool | None:
    """The result is None if the variable is unset."""
    if not (given := text(name).lower()):
        return None
    with _must_be(name, "on or off"):
        is_on: bool = Env.parse_value(given, bool)
        # django-environ reads a typing error as off, which would open a closed club.
        if not is_on and given not in ("off", "no", "n", "false", "0"):
            raise ValueError
    return is_on


def whole_number(name: str, default: int, least: int = 0, most: int = 10**9) -> int:
    with _must_be(name, f"a whole number from {least} to {most}"):
        if not least <= (number := int(text(name) or default)) <= most:
            raise ValueError
    return number


def public_url(name: str) -> str:
    if not (given := text(name)):
        return ""
    with _must_be(name, "an address without a path, such as https://club.example.org"):
        return tidy_origin(given)


def tidy_origin(url: str) -> str:
    """The URL as a browser writes it in an Origin header. Raises ValueError if it is no origin."""
    parts = urlsplit(url)
    host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    extra = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in DEFAULT_PORTS or not re.fullmatch(r"[a-z0-9.:-]+", host) or extra:
        raise ValueError
    if ":" in host:
        host = f"[{host}]"
    usual_port = port in (None, DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if usual_port else f":{port}")


def mail_sender(name: str) -> str:
    """The value is an address, perhaps after a display name, in which a comma needs no quotes."""
    if not (given := text(name)):
        return ""
    found = re.fullmatch(r"(?:([^<>\n]*)<)?([!-~]+?)@([^\s<>@,;]+)(?(1)>)", given)
    examples = "club@example.org or Card Club <club@example.org>"
    with _must_be(name, f"one email address, such as {examples}"):
        if not found or set(found[2]) & set('<>@,;:"'):
            raise ValueError
        address = f"{found[2]}@{found[3].encode('idna').decode()}"
    return formataddr(((found[1] or "").strip(' "'), address))
