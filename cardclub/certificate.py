"""How far Caddy has come with a domain: its DNS, its ports and its certificate.

The certificate authority looks at the first two from the internet, which the club cannot do. So
they are judged by its last answer, which is in Caddy's log.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from cryptography import x509
from django.conf import settings
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from cardclub.hosting import caddy
from cardclub.hosting.reach import Reach

LOG_TAIL = 200_000
# RFC 8555, 6.7.
ACME_ERROR = re.compile(r"urn:ietf:params:acme:error:(\w+)(?: - (.*?)(?: \(ca=.*)?$)?", re.DOTALL)
SUCCESSES = ("certificate obtained successfully", "certificate renewed successfully")
# Caddy 2.6 gives the cause under the second, and then says only that it has no solver left.
FAILURES = ("could not get certificate from issuer", "validating authorization")
# A reload cancels an attempt, and the next one follows at once.
NO_CAUSE = re.compile("context canceled|no solvers available")
NOBODY_ANSWERS = ("connection",)
ANOTHER_ANSWERS = ("unauthorized", "tls", "incorrectResponse")


class Step(NamedTuple):
    ok: bool | None
    """None while it is not known."""
    detail: str


class Progress(NamedTuple):
    dns: Step
    ports: Step
    certificate: Step


def progress(reach: Reach, address: str) -> Progress:
    name = urlsplit(address).hostname or ""
    held = caddy.held_ports(settings.HOME)
    error = _last_error(name, since=reach.chosen.tried_at)
    found = ACME_ERROR.search(error)
    kind, said = (found[1], found[2] or error) if found else ("", error)
    answer = _("The certificate authority says: %(answer)s") % {"answer": said}
    waiting = Step(None, _("Waiting for the certificate authority to try it."))
    no_certificate = Step(None, _("It comes by itself once DNS and the ports are right."))
    named = Step(True, _("%(name)s can be looked up.") % {"name": name})
    if held and not held["https"]:
        ports = ", ".join(map(str, caddy.wanted_ports()["https"]))
        words = _(
            "The club cannot open any of the ports %(ports)s. Stop the program that has them, "
            "or set CARDCLUB_HTTPS_PORT to another."
        )
        return Progress(waiting, Step(False, words % {"ports": ports}), no_certificate)
    # Let's Encrypt has a kind of error for this, and other authorities only words.
    if kind == "dns" or (kind and "could not resolve" in said.lower()):
        words = _("%(name)s does not lead to a public address. A new record can take an hour.")
        dns = Step(False, f"{words % {'name': name}} {answer}")
        return Progress(dns, Step(None, forwarding(reach)), no_certificate)
    if kind in NOBODY_ANSWERS + ANOTHER_ANSWERS:
        words = _("Nothing answers there from the internet.")
        if kind in ANOTHER_ANSWERS and "failed to connect" not in said.lower():
            words = _("Something else answers there. Check that the name leads to your address.")
        return Progress(named, Step(False, f"{words} {forwarding(reach)} {answer}"), no_certificate)
    if error:
        failed = Step(False, answer if kind else error)
        return Progress(waiting, Step(None, forwarding(reach)), failed)
    if expires := _expiry(name):
        words = _("It lasts until %(day)s, and is renewed by itself.")
        certificate = Step(True, words % {"day": date_format(localtime(expires), "j F Y")})
        return Progress(named, Step(True, _("The internet gets through.")), certificate)
    return Progress(waiting, Step(None, forwarding(reach)), no_certificate)


def forwarding(reach: Reach) -> str:
    """Which ports must lead where."""
    held, wanted = caddy.held_ports(settings.HOME), caddy.wanted_ports()
    if reach.in_container:
        words = _(
            "Publish the container’s port %(http)d as 80 and its port %(https)d as 443, "
            "and let both through your router or firewall."
        )
        return words % {scheme: ports[-1] for scheme, ports in wanted.items()}
    ports = {scheme: (held.get(scheme) or wanted[scheme])[0] for scheme in wanted}
    words = _(
        "In your router or firewall, lead port 80 to this computer’s port %(http)d, "
        "and port 443 to its port %(https)d."
    )
    return words % ports


def _expiry(name: str) -> datetime | None:
    """The end of the domain's certificate, if there is one that is still valid."""
    ends = []
    for file in caddy.storage(settings.HOME).glob(f"certificates/*/{name}/{name}.crt"):
        with suppress(OSError, ValueError):
            ends.append(x509.load_pem_x509_certificate(file.read_bytes()).not_valid_after_utc)
    return max((end for end in ends if end > datetime.now(UTC)), default=None)


def _last_error(name: str, since: float) -> str:
    """Why the last attempt at a certificate failed, or Caddy does not run. Empty if all is well."""
    caddy_has_run = False
    for entry in _newest_first():
        if entry.get("ts", 0) < since:
            break
        if entry.get("logger") == caddy.SUPERVISOR and not caddy_has_run:
            return str(entry["error"])
        caddy_has_run |= entry.get("msg") == "serving initial configuration"
        if entry.get("identifier") != name:
            continue
        if entry.get("msg") in SUCCESSES:
            break
        error = str(entry.get("error", ""))
        if entry.get("msg") in FAILURES and error and not NO_CAUSE.search(error):
            return error
    return ""


def _newest_first() -> Iterator[dict[str, Any]]:
    file = caddy.log_file(settings.HOME)
    try:
        with file.open("rb") as log:
            log.seek(max(0, file.stat().st_size - LOG_TAIL))
            lines = log.readlines()
    except OSError:
        return
    for line in reversed(lines):
        if line.startswith(b"{"):
            with suppress(ValueError):
                yield json.loads(line)
