"""Reads settings from the environment, with a clear error for a value that is not valid."""

import os
import re
from email.utils import formataddr
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
SWITCH = dict.fromkeys(("on", "yes", "true", "1"), True)
SWITCH |= dict.fromkeys(("off", "no", "false", "0"), False)


def text(name: str, default: str = "") -> str:
    """An empty variable counts as an unset one, as Compose and systemd often pass those."""
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool | None:
    """None if it is unset."""
    given = text(name)
    if given and given.lower() not in SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {given!r}.")
    return SWITCH.get(given.lower())


def whole_number(name: str, default: int, least: int = 0, most: int = 10**9) -> int:
    given = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,10}", given) or not least <= int(given) <= most:
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} to {most}, not {given!r}."
        )
    return int(given)


def service_url(name: str, *schemes: str) -> str:
    given = text(name)
    if given and given.partition("://")[0] not in schemes:
        # The value is not repeated, as it may hold a password.
        raise ImproperlyConfigured(f"{name} must be an address that starts with {schemes[0]}://.")
    return given


def public_url(name: str) -> str:
    """The address as a browser writes it in an Origin header."""
    given = text(name)
    if not given:
        return ""
    problem = ImproperlyConfigured(
        f"{name} must be an address without a path, such as https://club.example.org, "
        f"not {given!r}."
    )
    try:
        parts = urlsplit(given)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise problem from None
    extra = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in DEFAULT_PORTS or not re.fullmatch(r"[a-z0-9.:-]+", host) or extra:
        raise problem
    if ":" in host:
        host = f"[{host}]"
    usual_port = port in (None, DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if usual_port else f":{port}")


def mail_sender(name: str) -> str:
    """An address, perhaps after a name. People do not quote a name that holds a comma."""
    given = text(name)
    if not given:
        return ""
    found = re.fullmatch(r"(?:([^<>\n]*)<)?([!-~]+?)@([^\s<>@,;]+)(?(1)>)", given)
    try:
        if not found or set(found[2]) & set('<>@,;:"'):
            raise ValueError
        address = f"{found[2]}@{found[3].encode('idna').decode()}"
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must be one email address, such as club@example.org or "
            f"Card Club <club@example.org>, not {given!r}."
        ) from None
    return formataddr(((found[1] or "").strip(' "'), address))
