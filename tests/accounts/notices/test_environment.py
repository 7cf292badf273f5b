import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from cardclub.settings import notices


@pytest.fixture
def read(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(notices.__file__)

    return read


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://mail.test", 25, False, False),
        (" smtp+tls://mail.test\n", 587, True, False),
        ("smtp+ssl://mail.test", 465, False, True),
        ("smtps://mail.test:465", 465, False, True),
    ],
)
def test_the_mail_address_sets_port_and_encryption(read, url, port, starttls, tls):
    found = read(EMAIL_URL=url)
    assert found["SENDS_MAIL"]
    assert found["EMAIL_PORT"] == port
    assert (found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (starttls, tls)


def test_a_login_may_hold_signs(read):
    found = read(EMAIL_URL="smtp+tls://club@example.org:a%2Fb+c@mail.test")
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("club@example.org", "a/b+c")


@pytest.mark.parametrize("url", ["mail.test", "smtp://me:sec/ret@mail.test", "smtp://me:sec@h:x"])
def test_a_bad_mail_address_is_explained_without_its_password(read, url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must look like") as refusal:
        read(EMAIL_URL=url)
    assert "sec" not in str(refusal.value)


def test_push_hosts_are_read_as_people_type_them(read):
    found = read(CARDCLUB_PUSH_HOSTS="One.test, .two.test,")
    assert found["PUSH_HOSTS"] == ["one.test", ".two.test"]
