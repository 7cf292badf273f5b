import pytest
from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import public_url, switch, text, whole_number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" https://Club.Example.org/ ", "https://club.example.org"),
        ("https://club.example.org:443", "https://club.example.org"),
        ("http://192.168.1.5:8000/", "http://192.168.1.5:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("", ""),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_write_it(monkeypatch, typed, meant):
    monkeypatch.setenv("CARDCLUB_URL", typed)
    assert public_url("CARDCLUB_URL") == meant


@pytest.mark.parametrize(
    "typed", ["club.example.org", "https://example.org/club", "https://a:b", "ftp://a", "http://"]
)
def test_an_impossible_address_is_refused_by_name(monkeypatch, typed):
    monkeypatch.setenv("CARDCLUB_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="CARDCLUB_URL must be"):
        public_url("CARDCLUB_URL")


@pytest.mark.parametrize("typed", ["many", "-1", "1.5", "70000", "9" * 5000])
def test_a_number_out_of_range_is_refused_by_name(monkeypatch, typed):
    monkeypatch.setenv("PORT", typed)
    with pytest.raises(ImproperlyConfigured, match="PORT must be a whole number from 1 to 65535"):
        whole_number("PORT", 8000, least=1, most=65535)


@pytest.mark.parametrize(
    ("typed", "meant"), [(" On ", True), ("1", True), ("OFF", False), ("no", False), (" ", None)]
)
def test_a_switch_is_read_as_people_type_it(monkeypatch, typed, meant):
    monkeypatch.setenv("CARDCLUB_CLOSED", typed)
    assert switch("CARDCLUB_CLOSED") is meant


def test_a_mistyped_switch_is_not_taken_for_off(monkeypatch):
    monkeypatch.setenv("CARDCLUB_CLOSED", "onn")
    with pytest.raises(ImproperlyConfigured, match="CARDCLUB_CLOSED must be on or off, not 'onn'"):
        switch("CARDCLUB_CLOSED")


def test_a_value_may_start_with_a_dollar(monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "$HOME")
    assert text("SECRET_KEY") == "$HOME"
