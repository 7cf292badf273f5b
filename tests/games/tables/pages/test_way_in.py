"""From a table's link or the front page to a seat, and what a guest may then do."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone

from accounts.blocks import block
from accounts.invitations import make_link
from accounts.models import Member
from games.access.caller import Caller
from games.history import figures
from games.history.finished import Filters, find_matches
from games.models import Match
from games.tables import invitations, open_tables, play_on
from games.tables.play import make_move
from games.tasks import delete_unseen_guests
from tests.support.accounts import sign_up
from tests.support.accounts import signed_in as who
from tests.support.matches import table_of
from tests.support.refusals import refused
from tests.support.results import finished_match
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def asa():
    return member("Åsa Öberg")


def new_guest(name="Nia", **fields):
    return Member.objects.create_user(name, is_guest=True, **fields)


def sit(client, match_id, name="Nia", **fields):
    client.get(f"/matches/{match_id}/")
    return client.post(f"/tables/{match_id}/join/", {"name": name, **fields}, follow=True)


def seated(match_id):
    return [seat.name for seat in table_of(match_id).seats]


def field(page, name):
    return re.search(f'name="{name}" value="([^"]*)"', page)[1]


def test_a_name_seats_a_visitor_as_a_guest(client, asa):
    match_id = table(asa)
    page = sit(client, match_id, "  Nia ", entropy="beef")
    guest = who(client)
    assert (guest.name, guest.is_guest, guest.email) == ("Nia", True, "")
    assert not guest.has_usable_password()
    assert guest.seats.get().entropy == "beef"
    assert '<span class="help">Guest</span>' in page.text
    seats = client.get(f"/api/v1/matches/{match_id}").json()["seats"]
    assert [seat["guest"] for seat in seats] == [False, True]
    assert "Invite a member by name" not in page.text
    assert "After 30 days" in client.get("/").text


@pytest.mark.parametrize(
    ("name", "said"),
    [("åsa öberg", "name is taken"), ("", "required"), ("<b>", "cannot contain"), ("Bot", "keeps")],
)
def test_a_name_that_will_not_do_is_kept_for_correcting(client, asa, name, said):
    page = sit(client, table(asa), name)
    assert said in page.text
    assert page.context["guest_form"]["name"].value() == name
    assert Member.objects.count() == 1


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_table_that_has_filled_makes_no_guest(client, asa, visibility):
    match_id = table(asa, seats=2, visibility=visibility)
    client.get(f"/matches/{match_id}/")
    open_tables.add_bot(match_id, asa)
    page = client.post(f"/tables/{match_id}/join/", {"name": "Nia"}, follow=True)
    assert "no longer open" in page.text
    assert (who(client), Member.objects.count()) == (None, 1)


def test_the_guest_page_signs_in_and_follows_only_the_clubs_addresses():
    for name, onward, lands in [("Nia", "/rules/", "/rules/"), ("Bo", "//else.example/", "/")]:
        client = Client()
        assert client.post("/accounts/guest/", {"name": name, "next": onward}).url == lands
        assert who(client).is_guest
    client.post("/accounts/guest/", {"name": "Twice"})
    assert Member.objects.count() == 2


WAYS = {
    "page": lambda client, match_id: client.post("/accounts/guest/", {"name": "Nia"}),
    "table": lambda client, match_id: client.post(f"/tables/{match_id}/join/", {"name": "Nia"}),
    "play now": lambda client, match_id: client.post("/tables/now/", {"game": "stress"}),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("chosen", [{"guests": False}, {"signup": "invitation"}])
def test_guests_come_in_only_where_allowed(client, set_club, asa, way, chosen):
    set_club(**chosen)
    match_id = table(asa)
    assert 'name="name"' not in client.get(f"/matches/{match_id}/").text
    assert "Play now" not in client.get("/").text
    assert WAYS[way](client, match_id).url.startswith("/accounts/signup/")
    assert Member.objects.count() == 1


@pytest.mark.parametrize("way", WAYS)
def test_guests_and_sign_ups_share_one_limit(client, settings, asa, way):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/h/ip"}
    sign_up(Client(), "Bo")
    assert WAYS[way](client, table(asa)).status_code == 429
    assert not Member.objects.filter(is_guest=True).exists()


def test_a_private_link_admits_a_guest_who_cannot_admit_others(client, set_club, asa):
    set_club(signup="invitation")
    sit(client, table(asa, visibility="private"))
    assert who(client).invited_by == asa
    stranger = Client()
    sit(stranger, table(who(client), visibility="private"), "Bo")
    assert who(stranger) is None


@pytest.mark.parametrize(
    ("end", "minutes", "admitted"),
    [("closed", 0, False), ("filled", 1, True), ("filled", 16, False)],
)
def test_a_private_link_stops_admitting(
    client, set_club, time_machine, asa, end, minutes, admitted
):
    set_club(signup="invitation")
    match_id = table(asa, seats=2, visibility="private")
    client.get(f"/matches/{match_id}/")
    (open_tables.leave_table if end == "closed" else open_tables.add_bot)(match_id, asa)
    time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
    sign_up(client, "Nia")
    assert bool(who(client)) is admitted


def test_a_sign_up_link_outlasts_a_table(client, set_club, asa):
    set_club(signup="invitation")
    client.get(f"/accounts/invitation/{make_link(asa).code}/")
    match_id = table(asa, visibility="private")
    client.get(f"/matches/{match_id}/")
    open_tables.leave_table(match_id, asa)
    sign_up(client, "Nia")
    assert who(client)


def onward_from(client, match_id):
    link = re.search('id="sign-up" href="([^"]*)"', client.get(f"/matches/{match_id}/").text)[1]
    return parse_qs(urlsplit(unescape(link)).query)["next"][0]


def test_signing_up_takes_the_seat_but_a_link_seats_no_other_member(client, asa):
    earlier = member("Piet")
    match_id = table(asa, rated=True)
    onward = onward_from(client, match_id)
    signed_in(earlier).get(onward)
    client.get(sign_up(client, "Nia", next=onward + "beef").url)
    assert seated(match_id) == ["Åsa Öberg", "Nia"]
    assert who(client).seats.get().entropy == "beef"


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_new_member_whose_table_has_filled_is_told_so(client, asa, visibility):
    match_id = table(asa, seats=2, visibility=visibility)
    onward = onward_from(client, match_id)
    open_tables.add_bot(match_id, asa)
    page = client.get(sign_up(client, "Nia", next=onward).url, follow=True)
    assert page.status_code == 200
    assert "This table is no longer open." in page.text


@pytest.mark.parametrize("page", ["/", "/rules/", "/rules/stress/"])
def test_play_now_starts_a_private_match_with_the_shuffle_that_was_shown(client, page):
    text = client.get(page).text
    assert settings.SESSION_COOKIE_NAME not in client.cookies
    sent = {"game": "stress", "ticket": field(text, "ticket"), "entropy": "beef"}
    address = client.post("/tables/now/", sent).url
    match = Match.objects.get()
    assert address == match.get_absolute_url()
    assert (match.status, match.visibility) == ("playing", "private")
    assert match.commitment == field(text, "commitment")
    assert re.fullmatch(r"Guest \d{4}", who(client).name)
    client.post("/tables/now/", sent)
    assert Member.objects.count() == 1
    assert len({each.seed for each in Match.objects.all()}) == 2


@pytest.mark.parametrize("setup", [{"rated": True}, {"visibility": "members"}])
def test_rated_and_members_only_tables_take_no_guests(asa, setup):
    guest, match_id = new_guest(), table(asa, **setup)
    with refused("no_guests"):
        table(guest, **setup)
    with refused("no_guests"):
        invitations.invite(match_id, asa, "Nia")
    with refused("no_guests" if "rated" in setup else "not_found"):
        open_tables.join(match_id, guest)
    client = signed_in(guest)
    assert match_id not in client.get("/").text
    assert "Take a seat" not in client.get(f"/matches/{match_id}/").text


def test_a_guest_is_deleted_after_30_unseen_days_without_a_match(asa):
    def ago(days):
        return timezone.now() - timedelta(days=days, minutes=1)

    gone, *kept = [
        new_guest("Gone", last_seen_at=ago(30)),
        new_guest("Recent", last_seen_at=ago(29), joined_at=ago(90)),
        new_guest("Playing", last_seen_at=ago(30)),
        Member.objects.create_user("Kept", last_seen_at=ago(300)),
    ]
    table(asa, kept[1], seats=2, pace="correspondence")
    delete_unseen_guests()
    assert list(Member.objects.exclude(deleted_at=None)) == [gone]
    assert not Member.objects.named("Gone").exists()


def test_an_invitation_finds_a_name_without_its_accents(asa):
    host = member("Piet")
    match_id = table(host, seats=5)
    invitations.invite(match_id, host, "asa oberg")
    assert asa.invitations.count() == 1
    other = member("Äsa Oberg")
    with refused("unclear_name"):
        invitations.invite(match_id, host, "Asa Oberg")
    invitations.invite(match_id, host, "äsa oberg")
    assert other.invitations.count() == 1


@pytest.mark.parametrize("blocks_host", [True, False])
def test_nothing_is_offered_across_a_block(asa, blocks_host):
    piet, bo = member("Piet"), member("Bo")
    block(*((piet, asa) if blocks_host else (asa, piet)))
    address = f"/matches/{table(bo, asa, seats=4)}/"
    page = signed_in(piet).get(address).text
    assert "Take a seat" not in page
    assert "cannot share a table" in page
    assert 'value="Piet"' not in signed_in(bo).get(address).text
    assert "?invite=" not in signed_in(piet).get(f"/members/{asa.name}/").text


def test_a_reserved_rematch_is_offered_to_nobody_else_until_a_seat_is_given_up(client, asa):
    piet, stranger = member("Piet"), signed_in(member("Bo"))
    played = table(asa, piet, seats=2, pace="correspondence")
    make_move(played, Caller(piet.pk), "leave", 0)
    again = play_on.rematch(played, asa).id
    for declined in (False, True):
        for onlooker in (client, stranger):
            assert (again in onlooker.get("/").text) is declined
            assert ("Take a seat" in onlooker.get(f"/matches/{again}/").text) is declined
        invitations.decline(again, piet)


def test_a_members_only_review_asks_a_visitor_to_sign_in(client, asa):
    address = f"/matches/{table(asa, visibility='members')}/review/"
    assert client.get(address).url == f"/accounts/login/?next={address}"


def preview(client, address):
    page = client.get(address, follow=True).text
    return dict(re.findall('property="og:([a-z]+)" content="([^"]*)"', page))


def test_a_links_preview_gives_the_game_and_its_seats_and_no_name(client, settings, asa):
    shown = preview(client, f"/matches/{table(asa, seats=3, visibility='private')}/")
    assert shown["title"] == "Stop the Bus · 2 seats left"
    assert client.get(shown["image"].removeprefix(settings.CLUB_URL)).status_code == 200
    assert shown["image"].startswith(settings.CLUB_URL)
    assert "Åsa" not in str(shown)
    hidden = preview(client, f"/matches/{table(asa, visibility='members')}/")
    assert hidden == preview(client, "/") == preview(client, f"/members/{asa.name}/")


def test_a_guest_is_shown_the_figures_that_a_visitor_is(asa):
    finished_match("stress", [asa, member("Piet")], visibility="members", rated=True)
    guest = Caller(new_guest().pk, is_guest=True)
    for caller, shown in [(Caller(), False), (guest, False), (Caller(member("Bo").pk), True)]:
        assert bool(figures.tallies(caller, [asa.pk])) is shown
        assert figures.ratings(caller).exists() is shown
        assert bool(figures.rivals(caller, asa, 0, 1)) is shown
        assert bool(find_matches(caller, Filters(asa))) is shown
