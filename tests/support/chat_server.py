"""Stands in for ntfy, Discord and Telegram on the loopback interface."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

HANG = "hang"
WORDS_OF_THE_SERVER = "the server's own words"


class Post(NamedTuple):
    path: str
    headers: dict
    body: dict


class Limited(NamedTuple):
    """A 429, with ntfy's longer code."""

    retry_after: float = 1
    code: int = 42901


QUOTA_SPENT = Limited(code=42908)


class ChatServer(ThreadingHTTPServer):
    """Use it as a context manager."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.origin = f"http://{self.host}"
        # Answers to give before going back to 200: each a status, a Limited or HANG.
        self.answers = []
        # Who has written to the Telegram bot.
        self.written_to_by = [4242]
        self.paths = []
        self.posts = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def titles(self):
        return [post.body["title"] for post in self.posts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.paths.append(self.path)
        status = server.answers.pop(0) if server.answers else 200
        if status == HANG:
            server.closing.wait()
            return
        answer, limited = {"ok": True}, None
        if isinstance(status, Limited):
            status, limited = 429, status
        if status != 200:
            code = limited.code if limited else status * 100 + 1
            answer = {"code": code, "error": WORDS_OF_THE_SERVER}
            answer["description"] = WORDS_OF_THE_SERVER
        elif self.path.endswith("/getUpdates"):
            answer["result"] = [{"message": {"from": {"id": id}}} for id in server.written_to_by]
        else:
            server.posts.append(Post(self.path, dict(self.headers), json.loads(body)))
        text = json.dumps(answer).encode()
        self.send_response(status)
        if limited:
            self.send_header("Retry-After", str(limited.retry_after))
        self.send_header("Location", f"{server.origin}/elsewhere")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def chat_server(settings, monkeypatch):
    """A listed ntfy server. What this process posts to Discord or Telegram goes to it too."""
    from apprise.plugins.discord import NotifyDiscord
    from apprise.plugins.telegram import NotifyTelegram

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    look_up = socket.getaddrinfo

    def loopback_only(host, *rest, **more):
        assert host in ("127.0.0.1", "localhost"), f"A test must not reach {host}."
        return look_up(host, *rest, **more)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    with ChatServer() as server:
        settings.CHAT_HOSTS = [server.origin]
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"{server.origin}/webhooks")
        monkeypatch.setattr(NotifyTelegram, "notify_url", f"{server.origin}/bot")
        yield server
