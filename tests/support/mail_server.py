"""A real SMTP server on the loopback interface, which keeps what it is sent."""

import email
import email.policy
import socket
import threading
from datetime import UTC, datetime, timedelta

import pytest
from aiosmtpd.controller import Controller
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PATIENCE = 60


class MailServer:
    """Use it as a context manager. After `stop`, `start` listens on the same port again."""

    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        # Each as it was on the wire, with the name that its sender greeted with.
        self.received = []
        # An SMTP reply for an address, such as "550 No such user".
        self.refusals = {}
        # Called while the sender waits for a mail to be taken. It may return a reply.
        self.while_receiving = lambda: None
        self._arrived = threading.Condition()
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=PATIENCE
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def to(self, address):
        return [message for message in self.messages if message["To"] == address]

    def subjects(self, address=None):
        return [message["Subject"] for message in (self.to(address) if address else self.messages)]

    def wait_for(self, address, subject="", timeout=PATIENCE):
        """The first mail to this address with these words in its subject."""

        def first():
            return next((each for each in self.to(address) if subject in each["Subject"]), None)

        with self._arrived:
            found = self._arrived.wait_for(first, timeout)
        assert found, f"No mail about {subject!r} to {address}, only {self.subjects(address)}"
        return found

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if reply := await server.loop.run_in_executor(None, self.while_receiving):
            return reply
        with self._arrived:
            parsed = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.messages.append(parsed)
            self.received.append((session.host_name, envelope.content))
            self._arrived.notify_all()
        return "250 OK"


def write_certificate(file):
    """One for localhost that signs itself, followed by its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    file.write_bytes(
        signed.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    return file


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def html_of(message):
    return message.get_body(["html"]).get_content()


@pytest.fixture
def mail_server(settings):
    """This process's mail goes to the server. For a real club, set EMAIL_URL to its `url`."""
    with MailServer() as server:
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "accounts.notices.channels.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server
