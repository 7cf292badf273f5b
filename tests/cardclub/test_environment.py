import pytest
from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import public_url, service_url, whole_number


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


def test_a_wrong_database_address_is_not_repeated(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://club:hunter2@localhost/club")
    with pytest.raises(ImproperlyConfigured, match="postgres://") as refusal:
        service_url("DATABASE_URL", "postgres")
    assert "hunter2" not in str(refusal.value)
