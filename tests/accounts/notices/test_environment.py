import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.notices import own_names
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


def test_without_an_address_no_mail_is_sent_or_printed(read):
    found = read(EMAIL_URL=" ")
    assert not found["SENDS_MAIL"]
    assert found["EMAIL_BACKEND"] == "django.core.mail.backends.dummy.EmailBackend"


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


@pytest.mark.parametrize(
    ("url", "sender", "greeting", "domain", "contact"),
    [
        ("https://a.example.org", "me@b.org", "a.example.org", "b.org", "https://a.example.org"),
        ("https://club.local", "me@b.org", "b.org", "b.org", "mailto:me@b.org"),
        ("http://192.168.1.5", "", "[127.0.0.1]", "cardclub.invalid", "mailto:club@example.com"),
        ("https://localhost", "", "[127.0.0.1]", "cardclub.invalid", "mailto:club@example.com"),
    ],
)
def test_the_club_never_goes_by_a_local_name(
    settings, monkeypatch, url, sender, greeting, domain, contact
):
    monkeypatch.setattr("socket.gethostname", lambda: "localhost.localdomain")
    settings.CLUB_URL, settings.DEFAULT_FROM_EMAIL = url, sender
    settings.MAIL_FROM_IS_GIVEN = bool(sender)
    assert own_names.mail_greeting() == greeting
    assert (own_names.mail_domain(), own_names.push_contact()) == (domain, contact)


def test_chat_settings_are_read_as_people_type_them(read):
    found = read(
        CARDCLUB_CHAT_HOSTS="Ntfy.test/, http://lan.test:8080",
        CARDCLUB_CHANNEL_URLS="a://h/?to=x,y, b://h,c://h\nd://h,",
    )
    assert found["CHAT_HOSTS"] == ["https://ntfy.test", "http://lan.test:8080"]
    assert found["CHANNEL_URLS"] == ["a://h/?to=x,y", "b://h", "c://h", "d://h"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARDCLUB_CHAT_HOSTS", "ntfy.test/secret"),
        ("CARDCLUB_CHANNEL_URLS", "secret"),
        ("CARDCLUB_CHANNEL_LANGUAGE", "de"),
        ("CARDCLUB_MAIL_GREETING", "localhost"),
    ],
)
def test_a_setting_that_cannot_be_meant_is_refused_without_its_secret(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must") as refusal:
        read(**{name: value})
    assert "secret" not in str(refusal.value)
