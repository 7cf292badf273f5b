"""What one guest, and the guests of one network, can take of the club."""

import pytest
from django.test import Client

from accounts.membership import delete_member, keep_guest
from accounts.models import Member
from accounts.networks import network_of
from games.access.caller import Caller
from games.engine import guest_limits
from games.engine.setup import Setup
from games.live.socket_counts import SocketCounts
from games.tables import open_tables, terms
from tests.support.accounts import signed_in
from tests.support.matches import new_member, new_members, started_match
from tests.support.refusals import refused
from tests.support.tournaments import planned, seated, started

pytestmark = pytest.mark.django_db
HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def guests(count, address=HOME):
    return new_members(count, is_guest=True, network=network_of(address))


def opened(host, seats=4, **setup):
    return open_tables.open_table(host, Setup("stop-the-bus", seats, **setup)).id


def come_in(name, address=HOME, by=None):
    client = Client(REMOTE_ADDR=address)
    if by:
        client.get(by)
    client.post("/accounts/guest/", {"name": name})
    return signed_in(client)


def test_a_guest_can_list_or_take_five_public_tables_and_still_play_in_private():
    (guest,), host = guests(1), new_member()
    own = [opened(guest) for _ in range(3)]
    for _ in range(2):
        open_tables.join(opened(host, 2), guest)  # The last seat, so the match starts.
    with refused("guest_public_tables"):
        opened(guest)
    with refused("guest_public_tables"):
        open_tables.join(opened(host), guest)
    private = opened(guest, visibility="private")
    with refused("guest_public_tables"):
        terms.change_terms(private, guest, visibility="public")
    open_tables.join(opened(host, visibility="private"), guest)
    open_tables.leave_table(own[0], guest)
    terms.change_terms(private, guest, visibility="public")


def test_the_waiting_room_says_why_a_guest_cannot_sit(client, monkeypatch):
    monkeypatch.setattr(guest_limits, "MOST_PUBLIC", 1)
    (guest,) = guests(1)
    opened(guest)
    client.force_login(guest)
    assert "A guest can sit at 1 public" in client.get(f"/matches/{opened(new_member())}/").text


def test_a_guest_with_twenty_bot_matches_opens_no_more_but_can_join_people():
    (guest,) = guests(1)
    for _ in range(20):
        started_match("stress", [guest], bots=1)
    with refused("guest_matches"):
        opened(guest, visibility="private")
    open_tables.join(opened(new_member()), guest)
    keep_guest(guest)
    opened(guest)


def test_a_network_shares_twenty_public_tables_and_a_family_at_one_counts_once():
    first, *family = guests(4)
    tables = [opened(guest) for guest in guests(4) for _ in range(5)]
    with refused("network_public_tables"):
        opened(first)
    with refused("network_public_tables"):
        open_tables.join(opened(new_member()), first)
    for guest in family:
        open_tables.join(tables[0], guest)
    opened(first, visibility="private")
    opened(*guests(1, ELSEWHERE))


def test_a_network_shares_its_matches(monkeypatch):
    monkeypatch.setattr(guest_limits, "MOST_OWN_FOR_A_NETWORK", 2)
    ann, bo, cy = guests(3)
    started_match("stress", [ann, bo], visibility="private")
    opened(bo, visibility="private")
    with refused("network_matches"):
        opened(cy, visibility="private")
    opened(*guests(1, ELSEWHERE))


def test_an_evening_seats_guests_at_their_limits_and_uses_up_none(monkeypatch):
    for name in ("MOST_OWN", "MOST_OWN_FOR_A_NETWORK", "MOST_PUBLIC", "MOST_PUBLIC_FOR_A_NETWORK"):
        monkeypatch.setattr(guest_limits, name, 1)
    field = guests(6)
    before = opened(field[0])
    assert seated(started(field), 1) == {guest.pk for guest in field}
    open_tables.leave_table(before, field[0])
    opened(field[0])


def test_a_guests_network_is_known_only_while_they_are_a_guest():
    ann, bo, cy = come_in("Ann", "2001:db8::1"), come_in("Bo", "2001:db8::2"), come_in("Cy")
    assert ann.network == bo.network != cy.network == network_of(f"::ffff:{HOME}")
    keep_guest(ann)
    delete_member(bo)
    assert list(Member.objects.exclude(network="")) == [cy]


def test_an_evenings_guests_come_in_past_the_limit_on_sign_ups(settings):
    assert settings.ACCOUNT_RATE_LIMITS["tournament_guest"] == "400/h/ip"
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {
        "signup": "1/h/ip",
        "tournament_guest": "2/h/ip",
    }
    link = planned(visibility="private").get_absolute_url()
    assert [bool(come_in(name)) for name in ("Ann", "Al")] == [True, False]
    assert [bool(come_in(name, by=link)) for name in ("Bo", "Cy", "Di")] == [True, True, False]


def guest_at(number, address=HOME):
    return Caller(number, is_guest=True, address=address)


def test_a_guest_has_twelve_sockets_and_gets_one_back_when_it_closes():
    counts = SocketCounts()
    for _ in range(12):
        counts.add(guest_at(1))
    with refused("too_many_sockets") as refusal:
        counts.add(guest_at(1))
    assert "You have too many" in refusal.value.detail
    counts.remove(guest_at(1))
    counts.add(guest_at(1))


def test_a_hall_of_300_guests_gets_four_sockets_each_and_no_more():
    counts = SocketCounts()
    for number in range(1, 301):
        for _ in range(4):
            counts.add(guest_at(number))
        if number == 50:
            with refused("too_many_sockets"):
                counts.add(guest_at(1))
    with refused("too_many_sockets") as refusal:
        counts.add(guest_at(301))
    assert "on your network" in refusal.value.detail
    for caller in (guest_at(301, ELSEWHERE), Caller(302, address=HOME), Caller(address=HOME)):
        counts.add(caller)


def test_the_visitors_of_an_ipv6_network_share_their_sockets():
    counts = SocketCounts()
    for number in range(200):
        counts.add(Caller(address=f"2001:db8::{number}"))
    with refused("too_many_sockets"):
        counts.add(Caller(address="2001:db8::ffff"))
