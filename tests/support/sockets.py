"""A client of the club's sockets, for tests against a real club."""

import json
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 60


class Socket:
    def __init__(self, club, path, *, token=None, **headers):
        if token:
            headers["Authorization"] = f"Bearer {token}"
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.connection = connect(
            club.ws_url + path, additional_headers=headers, proxy=None, open_timeout=PATIENCE
        ).__enter__()
        self.match = None

    def next(self, *types):
        """The next message of one of these types."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE))
            if message["type"] == "match":
                self.match = message
            if message["type"] in types:
                return message

    def until(self, condition):
        while not (self.match and condition(self.match)):
            self.next("match")
        return self.match

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def answer_to(self, message):
        self.send(message)
        return self.next("ack", "refused")

    def move(self, move, key=None):
        return self.answer_to({"move": move, "step": self.match["step"], "key": key or uuid4().hex})

    def close_code(self):
        try:
            self.next()
        except ConnectionClosed as closed:
            return closed.rcvd.code
