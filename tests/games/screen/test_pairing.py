"""A screen's code, pairing by it, and everything that ends a pairing."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import membership
from accounts.models import Member, Screen
from accounts.sign_in import member_data, sessions, ways_in
from games.screen import pairing
from tests.support.screens import Tv, paired_tv
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db
PAIR = "/screen/pair/"


def test_a_closed_club_shows_a_visitor_a_code_and_stores_nothing(set_club):
    set_club(closed=True)
    tv = Tv()
    with CaptureQueriesContext(connection) as queries:
        page, code = tv.get("/screen/"), tv.code()
    assert page.status_code == 200 and code[:3] in page.text and "<form" not in page.text
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert Tv().code() != code


def test_a_guest_pairs_by_a_code_as_people_type_it_and_is_back_at_their_table(set_club):
    set_club(closed=True)
    guest, tv = Member.objects.create_user("Nia", is_guest=True), Tv()
    match_id, phone, code = table(guest), signed_in(guest), tv.code()
    assert f'value="{code}"' in phone.get(PAIR, {"code": code}).text
    assert not tv.is_paired(), "following a link pairs nothing"
    typed = f" {code[:3].lower()} - {code[3:]} "
    assert phone.post(PAIR, {"code": typed}).url == f"/matches/{match_id}/"
    assert "Nia" in tv.html()
    phone.post(PAIR, {"unpair": ""})
    assert not tv.is_paired()


def test_a_code_renews_itself_and_outlives_its_showing_and_a_restart(clock):
    tv, phone = Tv(), signed_in(member("Anna"))
    first = tv.code()
    caches["redis"].clear()
    assert tv.code() == first
    clock.skip(pairing.CODE_SECONDS)
    assert tv.code() != first
    phone.post(PAIR, {"code": first})
    caches["redis"].clear()
    assert tv.is_paired()


def test_a_code_that_was_seen_does_not_take_a_screen_over():
    tv, anna = Tv(), member("Anna")
    code = tv.code()
    signed_in(anna).post(PAIR, {"code": code})
    assert signed_in(member("Bo")).post(PAIR, {"code": code}).status_code == 404
    assert Screen.objects.get().member == anna


@pytest.mark.parametrize("typed", ["", "AAAAAA", "ÅÄÖ ÅÄÖ", "\0", "A" * 5000])
def test_a_wrong_code_is_named(typed):
    answer = signed_in(member("Anna")).post(PAIR, {"code": typed})
    assert answer.status_code == 404 and "No screen shows that code" in answer.text


def test_guessing_is_limited_by_page_and_api_together(call):
    anna, tv = member("Anna"), Tv()
    phone = signed_in(anna)
    for _ in range(5):
        assert phone.post(PAIR, {"code": "AAAAAA"}).status_code == 404
        assert call(anna, "POST", "/me/screens", {"code": "AAAAAA"})[0] == 404
    assert phone.post(PAIR, {"code": tv.code()}).status_code == 429
    assert not tv.is_paired()


def test_one_address_gets_only_so_many_codes(monkeypatch, clock):
    monkeypatch.setattr(pairing, "MOST_CODES_FOR_AN_ADDRESS", 2)
    first = Tv()
    code = first.code()
    assert Tv().code()
    assert "Too many screens" in Tv().html()
    assert first.code() == code and Tv(REMOTE_ADDR="192.0.2.7").code()


def test_one_screen_too_many_unpairs_the_oldest():
    anna = member("Anna")
    tvs = [paired_tv(anna) for _ in range(pairing.MOST_SCREENS + 1)]
    assert [tv.is_paired() for tv in tvs] == [False] + [True] * pairing.MOST_SCREENS


@pytest.mark.parametrize(
    "end",
    [
        membership.suspend,
        membership.delete_member,
        lambda anna: sessions.sign_out_others(None, anna),
        lambda anna: ways_in.replace_password(None, anna, "x y z 9 8"),
    ],
)
def test_what_ends_the_other_ways_in_ends_a_pairing(end, call):
    anna, tv, others = member("Anna"), Tv(), paired_tv(member("Bo"))
    call(anna, "POST", "/me/screens", {"code": tv.code()})
    assert tv.is_paired()
    end(anna)
    assert not tv.is_paired() and others.is_paired()
    assert not anna.screens.exists()


def test_signing_a_device_out_unpairs_only_the_screens_that_it_paired():
    anna = member("Anna")
    theirs, own = signed_in(anna), signed_in(anna)
    for phone in (theirs, own):
        phone.get("/settings/devices/")
    spy, tv = paired_tv(anna, theirs), paired_tv(anna, own)
    devices = {each.session_key: each for each in sessions.devices_of(anna)}
    sessions.sign_out(anna, devices[theirs.session.session_key])
    assert not spy.is_paired() and tv.is_paired()


def test_the_api_and_the_download_list_a_members_own_screens(call):
    anna, bo, tv = member("Anna"), member("Bo"), Tv()
    made = call(anna, "POST", "/me/screens", {"code": tv.code()})[1]
    assert call(anna, "GET", "/me/screens") == (200, {"screens": [made]})
    assert len(member_data.add_to_download(anna)["screens"]) == 1
    call(bo, "DELETE", f"/me/screens/{made['id']}")
    assert tv.is_paired()
    call(anna, "DELETE", f"/me/screens/{made['id']}")
    assert not tv.is_paired()


def test_a_visitor_is_asked_to_sign_in_and_keeps_the_code():
    assert "code%3DABCDEF" in Client().get(PAIR, {"code": "ABCDEF"}).url
