"""Caddy, which serves the club's own domain over https, and gets and renews the certificate.

Run as a module, this finds or downloads Caddy and becomes it. So a slow download holds up nothing.
"""

import http.client
import json
import os
import socket
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from cardclub.environment import text, whole_number
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.processes import PYTHON
from cardclub.hosting.programs import find_caddy
from cardclub.hosting.reach import DOMAIN, Reach
from cardclub.hosting.server import Server

ADMIN_HOST = "127.0.0.1"
LONGEST_PAUSE = 60.0
STOP_SECONDS = 2.0
LARGEST_BODY = 1_000_000
# The name under which the supervisor notes in Caddy's log that it would not run.
SUPERVISOR = "supervisor"


def wanted_ports() -> dict[str, list[int]]:
    """The usual port, and one that an ordinary user may bind.

    Caddy takes both where it can, so a router's forwarding stays right if the club gains rights.
    """
    usual = {"http": ("CARDCLUB_HTTP_PORT", 80, 8080), "https": ("CARDCLUB_HTTPS_PORT", 443, 8443)}
    return {
        scheme: [whole_number(variable, 0, least=1, most=65535)] if text(variable) else ports
        for scheme, (variable, *ports) in usual.items()
    }


def held_ports(home: Home) -> dict[str, list[int]]:
    """The ports on which Caddy was last told to listen, by scheme."""
    try:
        servers = json.loads(_config_file(home).read_text())["apps"]["http"]["servers"]
    except (OSError, ValueError):
        return {}
    return {
        scheme: [int(place.rpartition(":")[2]) for place in server["listen"]]
        for scheme, server in servers.items()
    }


def log_file(home: Home) -> Path:
    return home.logs / "caddy.log"


def storage(home: Home) -> Path:
    return home.path / "caddy"


class Caddy(Server):
    """It runs only while a domain is chosen, on trial, or leading on to a newer address."""

    def __init__(self, home: Home) -> None:
        super().__init__("caddy", home, (*PYTHON, __name__))
        self.socket = home.short_path() / home.run.name / "caddy.sock"
        self.served: object = None
        self.started_at = self.pause = 0.0

    def follow(self, reach: Reach) -> None:
        addresses = [way.address for way in reach.ways if way.choice == DOMAIN]
        # A new trial of the same domain reloads too, which ends Caddy's wait between attempts.
        on_trial = reach.chosen.trial.choice == DOMAIN
        wanted = (set(addresses), reach.chosen.trial_key if on_trial else "")
        if not addresses:
            self.close()
        elif self.running:
            if wanted != self.served and self.answers():
                self.served = wanted
                if not self._reload(reach, addresses):
                    self.close()
        elif self.process:
            self._note_failure()
        elif wanted != self.served or time.monotonic() > self.started_at + self.pause:
            self.served, self.started_at = wanted, time.monotonic()
            # A full disk must not end the supervisor. The next attempt comes after a pause.
            self.pause = self.pause or 1
            with suppress(OSError, HostingProblem):
                self._configure(reach, addresses)
                self.start()

    def close(self) -> None:
        self.ask_to_stop()
        self.wait_until_stopped(STOP_SECONDS)
        self.process = self.served = None

    def start(self) -> None:
        own = str(storage(self.home))
        folders = {"XDG_CONFIG_HOME": own, "XDG_DATA_HOME": own, "CARDCLUB_HOME": self.home.path}
        with self.open_log() as log:
            self.spawn(self.command, env=os.environ | folders, stdout=log, stderr=log)

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0

    def _note_failure(self) -> None:
        self.kill()
        self.process = None
        self.pause = min(2 * self.pause + 1, LONGEST_PAUSE)
        with suppress(OSError), self.log_file.open("ab") as log:
            said = self.log_file.read_text(errors="replace").strip().rpartition("\n")[2]
            entry = {"ts": time.time(), "logger": SUPERVISOR, "error": said[:500]}
            log.write(json.dumps(entry).encode() + b"\n")

    def _reload(self, reach: Reach, addresses: list[str]) -> bool:
        """Reloads in place, as the staff member who asked for it may be connected through Caddy."""
        admin = http.client.HTTPConnection(ADMIN_HOST)
        admin.sock = socket.socket(socket.AF_UNIX)
        admin.sock.settimeout(10)
        headers = {"Content-Type": "application/json", "Cache-Control": "must-revalidate"}
        try:
            with closing(admin):
                admin.sock.connect(str(self.socket))
                admin.request("POST", "/load", self._configure(reach, addresses), headers)
                return admin.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False

    def _configure(self, reach: Reach, addresses: list[str]) -> str:
        held = held_ports(self.home) if self.running else {}
        ports = {
            scheme: [
                port
                for port in wanted
                if port in held.get(scheme, ()) or _can_bind(reach.caddy_host, port)
            ]
            for scheme, wanted in wanted_ports().items()
        }
        config = json.dumps(_config(self, reach, addresses, ports), indent=1)
        _config_file(self.home).write_text(config)
        return config


def _config(
    caddy: Caddy, reach: Reach, addresses: list[str], ports: dict[str, list[int]]
) -> dict[str, Any]:
    names = {urlsplit(address).hostname: address for address in reversed(addresses)}
    club = reach.listening
    to_the_club = [
        {"handler": "request_body", "max_size": LARGEST_BODY},
        {
            "handler": "reverse_proxy",
            "upstreams": [{"dial": _place(club.from_this_machine, club.port)}],
            "load_balancing": {"try_duration": "5s"},
        },
    ]
    to_https = [
        {
            "match": [{"host": [name]}],
            "handle": [
                {
                    "handler": "static_response",
                    "status_code": 308,
                    "headers": {"Location": [address + "{http.request.uri}"]},
                }
            ],
        }
        for name, address in names.items()
    ]
    servers: dict[str, dict[str, Any]] = {
        "http": {"routes": to_https},
        "https": {
            "routes": [{"match": [{"host": list(names)}], "handle": to_the_club}],
            "tls_connection_policies": [{}],
        },
    }
    for scheme, server in servers.items():
        server["listen"] = [_place(reach.caddy_host, port) for port in ports[scheme]]
        server["automatic_https"] = {"disable": True}
        # HTTP/3 would advertise the inner port, which a router or a container does not publish.
        server["protocols"] = ["h1", "h2"]
    # A challenge is answered on any of the ports, but Caddy insists on being able to bind one.
    challenges = {
        kind: {"alternate_port": ports[scheme][-1]} if ports[scheme] else {"disabled": True}
        for kind, scheme in (("http", "http"), ("tls-alpn", "https"))
    }
    issuer = {"module": "acme", "challenges": challenges | {"bind_host": reach.caddy_host}}
    if authority := text("CARDCLUB_ACME_URL"):  # Caddy's own choice is Let's Encrypt.
        issuer |= {"ca": authority, "test_ca": authority}
    return {
        "admin": {
            "listen": f"unix/{caddy.socket}",
            "origins": [ADMIN_HOST],
            "config": {"persist": False},
        },
        # A failed request's line would hold its address, which may be a private link.
        "logging": {"logs": {"default": {"exclude": ["http.log", "http.handlers", "admin"]}}},
        "storage": {"module": "file_system", "root": str(storage(caddy.home))},
        "apps": {
            # For a local name Caddy makes its own authority, and would have the system trust it.
            "pki": {"certificate_authorities": {"local": {"install_trust": False}}},
            "http": {"servers": servers, "grace_period": "1s"},
            "tls": {
                "certificates": {"automate": list(names) if ports["https"] else []},
                "automation": {"policies": [{"issuers": [issuer]}]},
            },
        },
    }


def _place(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _can_bind(host: str, port: int) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError:
        return False
    return True


def _config_file(home: Home) -> Path:
    return home.run / "caddy.json"


if __name__ == "__main__":
    try:
        program = find_caddy()
    except HostingProblem as problem:
        sys.exit(str(problem))
    config = _config_file(Home.from_environment())
    os.execv(program, [str(program), "run", "--config", str(config)])
