"""A push service and its browsers on the loopback interface. It checks and decrypts each push."""

import json
import secrets
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

PATIENCE = 60


@dataclass
class Push:
    message: dict
    headers: dict
    claims: dict
    club_key: str


class Device:
    """One subscribed browser."""

    def __init__(self, origin):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._auth = secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint = f"{origin}/push/{secrets.token_urlsafe()}"
        # Both the fields of a PushDevice and what a browser posts to the club.
        self.subscription = {
            "endpoint": self.endpoint,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self._auth),
        }
        # Answers to give before going back to 201: each a status, or a status and its headers.
        self.answers = []
        self.while_receiving = lambda: None
        self.requests = 0
        self.pushes = []
        self._arrived = threading.Condition()

    def titles(self):
        return [push.message["title"] for push in self.pushes]

    def wait_for(self, title="", timeout=PATIENCE):
        """The first push with these words in its title."""

        def first():
            return next((push for push in self.pushes if title in push.message["title"]), None)

        with self._arrived:
            found = self._arrived.wait_for(first, timeout)
        assert found, f"No push about {title!r}, only {self.titles()}"
        return found

    def receive(self, headers, body):
        self.requests += 1
        self.while_receiving()
        if self.answers:
            answer = self.answers.pop(0)
            return answer if isinstance(answer, tuple) else (answer, {})
        signed = dict(part.split("=", 1) for part in headers["Authorization"][6:].split(","))
        claims = json.loads(urlsafe_base64_decode(signed["t"].split(".")[1]))
        meant_for_us = self.endpoint.startswith(claims["aud"] + "/") and claims["exp"] > time.time()
        if not (Vapid.verify(headers["Authorization"]) and meant_for_us):
            return 403, {}
        if headers["Content-Encoding"] != "aes128gcm" or not headers["TTL"].isdigit():
            return 400, {}
        if len(body) > 4096:
            return 413, {}
        message = json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))
        with self._arrived:
            self.pushes.append(Push(message, dict(headers), claims, signed["k"]))
            self._arrived.notify_all()
        return 201, {}


class PushServer(ThreadingHTTPServer):
    """Use it as a context manager."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def device(self, member=None):
        """A new browser. Given a member, it is subscribed in this process's database."""
        device = Device(self.origin)
        self.devices[device.endpoint] = device
        if member:
            member.push_devices.create(**device.subscription)
        return device


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device = self.server.devices.get(self.server.origin + self.path)
        status, headers = device.receive(self.headers, body) if device else (404, {})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def push_server(settings, monkeypatch):
    """The only push host of this process. For a real club, set CARDCLUB_PUSH_HOSTS to `origin`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with PushServer() as server:
        settings.PUSH_HOSTS = [server.origin]
        yield server
