"""Stand-ins, on loopback, for a tunnel and for a certificate authority."""

import json
import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from cardclub.hosting.programs import find_caddy
from tests.support.club import DIRECT, free_port, wait_until
from tests.support.mail_server import write_certificate

# Go's reverse proxy, set as Tailscale's ipn/ipnlocal/serve.go sets its own: Host is kept, the three
# X-Forwarded headers are replaced, and idle connections are kept for 90 s.
FUNNEL = """{
	admin off
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
	local_certs
	servers {
		protocols h1 h2
	}
}
%s {
	reverse_proxy 127.0.0.1:%d {
		header_up Tailscale-Funnel-Request ?1
		header_up X-Forwarded-For %s
		header_up -Via
		transport http {
			keepalive 90s
		}
	}
}
"""
FAR_AWAY = "203.0.113.7"


def is_listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


@contextmanager
def program(folder, *command, env, port):
    with (folder / f"{port}.log").open("ab") as log:
        process = subprocess.Popen(command, env=os.environ | env, stdout=log, stderr=log)
    try:
        wait_until(lambda: is_listening(port), f"{command[0]} to listen")
        yield
    finally:
        process.kill()
        process.wait()


def funnel(folder, port, club_port):
    """Serves https://funnel.localhost:PORT, a name that browsers resolve by themselves."""
    config = folder / "Caddyfile"
    config.write_text(FUNNEL % (f"funnel.localhost:{port}", club_port, FAR_AWAY))
    env = {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    # A download runs an event loop, and this thread has Playwright's.
    with ThreadPoolExecutor() as thread:
        caddy = thread.submit(find_caddy).result()
    return program(folder, caddy, "run", "--config", config, env=env, port=port)


class Pebble:
    """An ACME server with a DNS of its own, which knows no name until it is told."""

    def __init__(self, folder):
        if not shutil.which("pebble"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Pebble is not installed.")
        self.folder = folder
        self.port, self.dns, self.control, self.http, self.https = (free_port() for _ in range(5))
        self.certificate = str(write_certificate(folder / "localhost.pem"))
        self.club_variables = {
            "CARDCLUB_ACME_URL": f"https://localhost:{self.port}/dir",
            "CARDCLUB_HTTP_PORT": str(self.http),
            "CARDCLUB_HTTPS_PORT": str(self.https),
            "SSL_CERT_FILE": self.certificate,
        }

    @contextmanager
    def running(self):
        config = self.folder / "pebble.json"
        settings = {
            "listenAddress": f"127.0.0.1:{self.port}",
            "certificate": self.certificate,
            "privateKey": self.certificate,
            "httpPort": self.http,
            "tlsPort": self.https,
        }
        config.write_text(json.dumps({"pebble": settings}))
        dns = [
            "pebble-challtestsrv",
            f"-dns01=127.0.0.1:{self.dns}",
            f"-management=127.0.0.1:{self.control}",
            *(
                f"-{off}="
                for off in ("http01", "https01", "tlsalpn01", "defaultIPv4", "defaultIPv6")
            ),
        ]
        acme = ["pebble", f"-config={config}", f"-dnsserver=127.0.0.1:{self.dns}"]
        prompt = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
        with ExitStack() as stack:
            stack.enter_context(program(self.folder, *dns, env={}, port=self.control))
            stack.enter_context(program(self.folder, *acme, env=prompt, port=self.port))
            yield self

    def point(self, name, address):
        for action, more in (("clear-a", {}), ("add-a", {"addresses": [address]})):
            body = json.dumps({"host": name, **more}).encode()
            DIRECT.open(f"http://127.0.0.1:{self.control}/{action}", body).close()
