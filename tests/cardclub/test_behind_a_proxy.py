"""Separate processes on outside servers, behind the Caddyfile of the docs."""

import asyncio
import http.client
import json
import re
import ssl
import sys
from contextlib import AsyncExitStack, closing
from urllib.parse import urlencode

import pytest
from django.conf import settings
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from cardclub.hosting.child import Child
from cardclub.hosting.downloads import download
from cardclub.hosting.home import Home
from cardclub.hosting.supervisor import started
from tests.support.club import CHECKOUT, PATIENCE, Club, free_port, wait_until

pytestmark = [
    pytest.mark.drill,
    pytest.mark.skipif(sys.platform != "linux", reason="Needs several loopback addresses."),
]

# Keeps Caddy to loopback and to its own folder.
CADDY_OPTIONS = """{
	admin off
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
}
"""


class ProxiedClub(Club):
    def __init__(self, folder, database_url):
        port = free_port()
        outside = {
            "CARDCLUB_URL": f"https://localhost:{port}",
            "DATABASE_URL": database_url,
            "REDIS_URL": f"{settings.REDIS_URL}?db=1",
            "SECRET_KEY": "the same for every process " * 3,
            "CARDCLUB_SIGNINS_PER_MINUTE": "1",
        }
        super().__init__(folder, outside, port=port)
        self.url = outside["CARDCLUB_URL"]
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"

    def processes(self):
        home, ports = Home(self.home), [free_port(), free_port()]
        kinds = {f"web{port}": ["web", f"--port={port}"] for port in ports}
        kinds |= {"worker": ["worker"], "beat": ["beat"]}
        home.create()
        config = self.folder / "Caddyfile"
        config.write_text(CADDY_OPTIONS + (CHECKOUT / "docs/deploy/Caddyfile").read_text())
        caddy = download("caddy", "caddy 2.*", title="Caddy", otherwise="skip this test") / "caddy"
        caddy_environment = {
            "CLUB_HOST": f"localhost:{self.port}",
            "CLUB_WEB": " ".join(f"127.0.0.1:{port}" for port in ports),
            "XDG_DATA_HOME": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
        }
        return [
            Child("caddy", home, [caddy, "run", "--config", config], caddy_environment),
            *(Child(name, home, [*self.command, *kind], self.env) for name, kind in kinds.items()),
        ]

    def tls(self):
        return ssl.create_default_context(cafile=self.authority)

    def ask(self, method, path, body=None, headers=None, source="127.0.0.1"):
        link = http.client.HTTPSConnection(
            "localhost", self.port, context=self.tls(), source_address=(source, 0)
        )
        with closing(link):
            link.request(method, path, body, headers or {})
            answer = link.getresponse()
            return answer.status, answer.headers, answer.read().decode()

    def is_healthy(self):
        try:
            return self.ask("GET", "/healthz")[0] == 200
        except OSError:
            return False

    def request(self, method, path, body=None, *, member):
        headers = {"Authorization": f"Bearer {member.token}", "Content-Type": "application/json"}
        status, _, text = self.ask(method, path, body and json.dumps(body), headers)
        return status, json.loads(text)

    def socket(self, match, member, origin):
        """Not the blocking client, which reads and writes one TLS socket from two threads."""
        return connect(
            f"wss://localhost:{self.port}/ws/matches/{match['id']}/",
            ssl=self.tls(),
            origin=origin,
            proxy=None,
            open_timeout=PATIENCE,
            additional_headers={"Cookie": member.cookie},
        )


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, new_database):
    club = ProxiedClub(tmp_path_factory.mktemp("proxied"), new_database())
    club.run("upgrade")
    with started(club.processes()):
        wait_until(club.is_healthy, "the club behind Caddy")
        yield club
        club.stop()


def test_each_client_is_limited_by_its_own_address(proxied):
    _, headers, page = proxied.ask("GET", "/accounts/login/")
    assert "max-age" in headers["Strict-Transport-Security"]
    assert "Secure" in headers["Set-Cookie"]
    member = proxied.member()
    form = {
        "csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1],
        "login": member.email,
        "password": member.password,
    }
    sent = {
        "Cookie": headers["Set-Cookie"].partition(";")[0],
        "Content-Type": "application/x-www-form-urlencoded",
        "Origin": proxied.url,
    }

    def sign_in(source, claimed):
        headers = sent | {"X-Forwarded-For": claimed}
        # An identical form would count as a resent one, and get the first one's answer.
        body = urlencode(form | {"attempt": claimed})
        return proxied.ask("POST", "/accounts/login/", body, headers, source)[0]

    assert sign_in("127.0.0.2", claimed="127.0.0.8") == 302
    assert sign_in("127.0.0.2", claimed="127.0.0.9") == 429
    assert sign_in("127.0.0.3", claimed="127.0.0.2") == 302


def test_sockets_hear_of_changes_whichever_process_holds_them(proxied):
    host, guest = proxied.member(), proxied.member()
    match = proxied.api(host, "POST", "/matches", {"game": "stop-the-bus", "seats": 2})

    async def listen():
        async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
            sockets = [
                await stack.enter_async_context(proxied.socket(match, host, proxied.url))
                for _ in range(6)
            ]
            for socket in sockets:
                assert json.loads(await socket.recv())["you"] == 0
            proxied.api(guest, "POST", f"/matches/{match['id']}/join")
            for socket in sockets:
                while json.loads(await socket.recv()).get("status") != "playing":
                    pass

            with pytest.raises(InvalidStatus, match="403"):
                await proxied.socket(match, host, proxied.url.replace("https", "http"))

    asyncio.run(listen())
