import pytest

from cardclub.origins import Standing, is_own_origin, standing

LOCAL, HOUSEHOLD, PUBLIC = (
    "http://localhost:8000",
    "http://192.168.1.5:8000",
    "https://club.example",
)


@pytest.mark.parametrize(
    ("url", "origin", "host", "own"),
    [
        (LOCAL, LOCAL, "localhost:8000", True),
        (LOCAL, "http://127.0.0.1:8000", "127.0.0.1:8000", True),
        (LOCAL, "http://[::1]:8000", "[::1]:8000", True),
        (LOCAL, "http://localhost:8001", "localhost:8000", False),
        (LOCAL, "https://localhost:8000", "localhost:8000", False),
        (LOCAL, "http://other.example:8000", "other.example:8000", False),
        (HOUSEHOLD, HOUSEHOLD, "192.168.1.5:8000", True),
        (HOUSEHOLD, "http://kitchen.local:8000", "kitchen.local:8000", True),
        (HOUSEHOLD, "http://192.168.1.6:8000", "192.168.1.5:8000", False),
        (PUBLIC, PUBLIC, "club.example", True),
        (PUBLIC, "https://club.example:443", "127.0.0.1:8000", True),
        (PUBLIC, "http://club.example", "club.example", False),
        (PUBLIC, "https://club.example:8443", "club.example", False),
        (PUBLIC, "https://club.example.other.example", "club.example", False),
        (PUBLIC, "https://someone@club.example", "club.example", False),
        (PUBLIC, "null", "club.example", False),
        (PUBLIC, "", "club.example", False),
        (PUBLIC, "https://club.example:many", "club.example", False),
        (PUBLIC, "https://[", "club.example", False),
    ],
)
def test_an_origin_must_match_in_scheme_host_and_port(settings, rf, url, origin, host, own):
    settings.CLUB_URL = url
    request = rf.get("/", secure=url == PUBLIC, headers={"Host": host})
    assert (standing(request).is_served and is_own_origin(origin, request)) is own


@pytest.mark.parametrize(
    ("url", "host", "own"),
    [
        (HOUSEHOLD, "10.0.0.7:8000", True),
        (HOUSEHOLD, "LAPTOP:8000", True),
        (HOUSEHOLD, "other.example", False),
        (HOUSEHOLD, "", False),
        (PUBLIC, "Club.Example", True),
        (PUBLIC, "10.0.0.7:8000", False),
    ],
)
def test_household_names_are_own_only_without_tls(settings, rf, url, host, own):
    settings.CLUB_URL = url
    assert (standing(rf.get("/", headers={"Host": host})) is Standing.PRESENT) is own
