"""From EMAIL_URL to a real server that demands TLS and a password."""

import runpy
import ssl

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from cardclub.mail_check import send_test_mail
from cardclub.settings import notices
from tests.support.club import free_port
from tests.support.mail_server import PATIENCE, MailServer, write_certificate

# aiosmtpd does not notice implicit TLS, and warns of its own deprecations.
pytestmark = [pytest.mark.filterwarnings("ignore:::aiosmtpd"), pytest.mark.django_db]

LOGIN = "me@example.org:a%2Fb@"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return write_certificate(tmp_path_factory.mktemp("mail") / "localhost.pem")


@pytest.fixture(scope="module")
def servers(certificate):
    """What they have received, and the port for each kind of TLS."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    inbox = MailServer()

    def check_login(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"me@example.org", b"a/b"), handled=False)

    def start(**tls):
        common = {"authenticator": check_login, "auth_required": True, "ready_timeout": PATIENCE}
        server = Controller(
            inbox, "127.0.0.1", free_port(), server_hostname="localhost", **common, **tls
        )
        server.start()
        return server

    started = {
        "starttls": start(tls_context=context, require_starttls=True),
        "tls": start(ssl_context=context, auth_require_tls=False),
    }
    yield inbox.messages, {kind: server.port for kind, server in started.items()}
    for server in started.values():
        server.stop()


@pytest.fixture
def configure(monkeypatch, settings, certificate, servers):
    def configure(url, sender=""):
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setenv("EMAIL_URL", url.format(**servers[1]))
        monkeypatch.setenv("CARDCLUB_MAIL_FROM", sender)
        for name, value in runpy.run_path(notices.__file__).items():
            if "MAIL" in name:
                setattr(settings, name, value)

    return configure


@pytest.mark.parametrize(
    "url", [f"smtp+tls://{LOGIN}localhost:{{starttls}}", f"smtp+ssl://{LOGIN}localhost:{{tls}}"]
)
@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("club@example.org", ""),
        ("Åsas klubb, Lund <club@example.org>", "Åsas klubb, Lund"),
        ('"Kings, Queens" <club@example.org>', "Kings, Queens"),
    ],
)
def test_mail_goes_by_either_kind_of_tls(configure, servers, url, sender, name):
    configure(url, sender)
    assert send_test_mail("asa@example.org").ok
    [found] = servers[0].pop()["From"].addresses
    assert (found.display_name, found.addr_spec) == (name, "club@example.org")


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("smtp+tls://me:wrong@localhost:{starttls}", "invalid). Check the user name and password"),
        ("smtp+tls://localhost:{starttls}", "(530 5.7.0 Authentication required). Check the user"),
        (f"smtp://{LOGIN}localhost:{{starttls}}", "587 smtp+tls://"),
        (f"smtp+ssl://{LOGIN}localhost:{{starttls}}", "587 smtp+tls://"),
        (f"smtp+tls://{LOGIN}127.0.0.1:{{starttls}}", "as its certificate does"),
    ],
)
def test_a_failed_test_mail_says_what_to_put_right(configure, url, words):
    configure(url)
    check = send_test_mail("asa@example.org")
    assert not check.ok
    assert words in check.detail


@pytest.mark.parametrize(
    ("url", "sender", "words"),
    [
        ("smtp://me:lösen@localhost", "", "must be ASCII"),
        ("smtp://mail..test", "", "EMAIL_URL must look like"),
        ("smtp://localhost", "Åsas klubb", "CARDCLUB_MAIL_FROM must be"),
        ("smtp://localhost", "a@example.org, b@example.org", "CARDCLUB_MAIL_FROM must be"),
        ("smtp://localhost", "Club <a@example.org", "CARDCLUB_MAIL_FROM must be"),
    ],
)
def test_settings_that_could_never_send_are_refused_at_the_start(configure, url, sender, words):
    with pytest.raises(ImproperlyConfigured, match=words):
        configure(url, sender)
