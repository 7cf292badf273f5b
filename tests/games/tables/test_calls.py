"""The link to a family's own call."""

import pytest
from django.core.exceptions import ValidationError

from games.tables import calls
from tests.support.tables import member, signed_in, table

CALL = "https://meet.example.org/family"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  ", ""),
        ("meet.example.org/family ", CALL),
        ("Https://meet.example.org/family", CALL),
        (f"Åsa invites you. Join at {CALL}.\nMeeting ID: 123", CALL),
        ("http://192.168.1.9:8443/a?pwd=B.1#c", "http://192.168.1.9:8443/a?pwd=B.1#c"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, meant):
    assert calls.CallField().clean(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "javascript:alert(1)",
        "javascript://example.org/%0aalert(1)",
        "ftp://example.org/",
        "tel:+4670123",
        "asa@example.org",
        "https://meet.example.org@other.example/",
        "ring me",
        "https://[",
        "example.org/\x00",
        "example.org/" + "a" * 1000,
    ],
)
def test_anything_but_a_web_address_is_refused(typed):
    with pytest.raises(ValidationError, match="must be a web address"):
        calls.CallField().clean(typed)


def test_the_host_sets_it_and_only_those_who_sit_there_get_it(db):
    asa, piet = member("Åsa"), member("Piet")
    path = f"/api/v1/matches/{table(asa, piet)}"

    def put(who, url):
        return signed_in(who).put(f"{path}/call", {"call_url": url}, "application/json").json()

    assert put(piet, CALL)["code"] == "not_host"
    assert put(asa, "ring me")["code"] == "bad_call_url"
    assert put(asa, "meet.example.org/family")["call_url"] == CALL
    assert signed_in(piet).get(path).json()["call_url"] == CALL
    assert signed_in(member("Bo")).get(path).json()["call_url"] is None
    assert put(asa, "")["call_url"] is None
