"""From EMAIL_URL, through a real Postfix with TLS and sign-in, to a mailbox."""

import os
import re
import runpy
import shutil
from urllib.parse import quote

import pytest

from accounts import tasks
from accounts.notices import account_mail
from cardclub.health import check_notices
from cardclub.settings import notices
from tests.support.mail_server import html_of, text_of
from tests.support.notices import new_member, queue, row
from tests.support.postfix import PASSWORD, SENDER, USER, running_postfix

pytestmark = [pytest.mark.postfix, pytest.mark.slow]

LOGIN = f"{USER}:{quote(PASSWORD, safe='')}@"
STARTTLS, TLS = f"smtp+tls://{LOGIN}localhost:{{starttls}}", f"smtp+ssl://{LOGIN}localhost:{{tls}}"


@pytest.fixture(scope="module")
def postfix():
    if os.geteuid() != 0 or not (shutil.which("postfix") and shutil.which("saslpasswd2")):
        missing = "These tests need root, and the packages postfix, sasl2-bin and libsasl2-modules."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with running_postfix() as postfix:
        yield postfix


@pytest.fixture
def configure(monkeypatch, settings, postfix):
    def configure(url=STARTTLS, sender=SENDER, **overrides):
        monkeypatch.setenv("SSL_CERT_FILE", str(postfix.certificate))
        monkeypatch.setenv("EMAIL_URL", url.format(**postfix.ports))
        monkeypatch.setenv("CARDCLUB_MAIL_FROM", f"Åsas klubb <{sender}>")
        for name, value in (runpy.run_path(notices.__file__) | overrides).items():
            if "MAIL" in name:
                setattr(settings, name, value)

    return configure


@pytest.mark.parametrize("url", [STARTTLS, TLS])
def test_a_notice_arrives_whole(anna, postfix, configure, url):
    configure(url)
    queue(anna, "invited", by="Åke Ström")
    tasks.send_mail()
    mail, stored = postfix.take_mail()
    assert mail["Subject"] == "Åke Ström invites you to play Stop the Bus"
    assert "Åke Ström" in text_of(mail) and "Åke Ström" in html_of(mail)
    assert re.match(r"from club\.test .* with ESMTPSA", mail["Received"])
    assert mail["Message-ID"].endswith("@club.test>")
    assert re.search(rb"\nList-Unsubscribe: <http\S+>\n", stored)


def test_account_mail_arrives_from_a_club_that_has_no_name(anna, postfix, configure):
    configure(MAIL_GREETING="[127.0.0.1]")
    account_mail.queue(anna, "password_reset_key", anna.email, "sv")
    tasks.send_mail()
    mail, _ = postfix.take_mail()
    assert "Välj" in text_of(mail) and "/accounts/password/reset/key/" in text_of(mail)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"MAIL_GREETING": "localhost"}, "need fully-qualified hostname"),
        ({"sender": "other@club.test"}, "not owned by user"),
        ({"EMAIL_HOST_PASSWORD": "wrong"}, "authentication failed"),
        ({"EMAIL_HOST_USER": ""}, "not logged in"),
        ({"url": "smtp://localhost:{starttls}"}, "Must issue a STARTTLS"),
    ],
)
def test_the_hosts_mistake_fails_the_health_check_and_loses_no_mail(
    anna, postfix, configure, clock, mistake, words
):
    configure(**mistake)
    queue(anna)
    tasks.send_mail()
    assert not check_notices().ok
    assert words in check_notices().detail

    configure()
    clock.shift(11)
    tasks.send_mail()
    assert "has started" in postfix.take_mail()[0]["Subject"]
    assert check_notices().ok


def test_an_unknown_recipient_is_given_up_and_the_club_stays_well(db, configure):
    configure()
    key = queue(new_member("Nobody"))
    tasks.send_mail()
    assert row(key).state == "failed"
    assert "User unknown" in row(key).error
    assert check_notices().ok
