from io import BytesIO

import pytest
import segno

from accounts.blocks import block
from games.engine.setup import Setup
from games.lobby.together import play_together
from games.models import Match
from games.tables import invitations, open_tables
from tests.support.tables import member, queries_of, signed_in, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def asa():
    return member("Åsa")


@pytest.fixture
def piet():
    return member("Piet")


def press(who, match_id, button, **fields):
    return signed_in(who).post(f"/tables/{match_id}/{button}/", fields, follow=True)


@pytest.mark.parametrize(("pace", "warned"), [("live", False), ("correspondence", True)])
def test_a_newcomer_is_told_what_sitting_down_means(asa, piet, pace, warned):
    page = signed_in(piet).get(f"/matches/{table(asa, pace=pace)}/").text
    match = Match.objects.get()
    assert match.commitment in page
    assert match.seed not in page
    assert "Every card is shown once the match is over." in page
    assert ("no way to tell you" in page) is warned


def test_taking_the_last_seat_starts_the_match_with_the_browsers_entropy(asa, piet):
    press(piet, table(asa, seats=2), "join", entropy="beef")
    match = Match.objects.get()
    assert (match.status, match.seats.get(member=piet).entropy) == ("playing", "beef")


def test_the_host_adds_and_removes_bots_and_starts_with_those_present(asa):
    match_id = table(asa, game="bluffstopp", seats=5)
    assert "needs at least 3 players" in press(asa, match_id, "start").text
    for bot in ("chick", "owl", "owl"):
        press(asa, match_id, "add-bot", bot=bot)
    assert "Start with 3 players" in press(asa, match_id, "remove-bot", seat=1).text
    press(asa, match_id, "start")
    match = Match.objects.get()
    assert match.status == "playing"
    assert [seat.bot for seat in match.seats.all()] == ["", "owl", "owl"]


def test_a_guest_has_none_of_the_hosts_buttons_until_the_host_leaves(asa, piet):
    match_id = table(asa, piet)
    refused = press(piet, match_id, "add-bot", bot="chick").text
    assert "host can do that" in refused
    assert "Add a bot" not in refused
    assert press(asa, match_id, "leave").redirect_chain == [("/", 302)]
    assert "Add a bot" in signed_in(piet).get(f"/matches/{match_id}/").text


@pytest.mark.parametrize("seat", ["0", "-1", "9" * 5000, "\0", ""])
def test_only_a_bot_can_be_removed(asa, seat):
    assert "There is no such bot." in press(asa, table(asa), "remove-bot", seat=seat).text


def test_a_removed_player_stays_out_until_invited_again(asa, piet):
    match_id = table(asa, piet, seats=4)
    seated = Match.objects.get().seats.values_list("member__name", flat=True)
    assert "host can do that" in press(piet, match_id, "remove", player=asa.pk).text
    assert "Remove Piet" in press(asa, match_id, "remove", player=asa.pk).text
    for _twice in range(2):
        assert "Invite again" in press(asa, match_id, "remove", player=piet.pk).text
    assert "keeping this table for others" in press(piet, match_id, "join").text
    assert list(seated.all()) == ["Åsa"]

    press(asa, match_id, "invite", name="Piet")
    press(piet, match_id, "join")
    assert list(seated.all()) == ["Åsa", "Piet"]


def test_the_lobby_does_not_lead_a_removed_player_back(asa, piet):
    setup = Setup("stop-the-bus", 4, host_starts=True)
    match_id = play_together(asa, setup)
    assert play_together(piet, setup) == match_id
    assert signed_in(asa).delete(f"/api/v1/matches/{match_id}/seats/1").status_code == 200
    assert match_id not in signed_in(piet).get("/").text
    assert play_together(piet, setup) != match_id


def test_a_block_keeps_a_member_from_the_seat(asa, piet):
    block(asa, piet)
    assert "cannot share a table" in press(piet, table(asa), "join").text


def test_invitations_are_listed_for_the_players_alone(client, asa, piet):
    match_id = table(asa)
    assert "No answer yet" in press(asa, match_id, "invite", name="  PIET ").text
    press(piet, match_id, "decline")
    assert "Declined" in signed_in(asa).get(f"/matches/{match_id}/").text
    assert "Piet" not in client.get(f"/matches/{match_id}/").text


@pytest.mark.parametrize(("name", "kept"), [('"><b>', "&quot;&gt;&lt;b&gt;"), ("\0", "\0")])
def test_a_name_that_nobody_has_is_kept_for_correcting(asa, name, kept):
    page = press(asa, table(asa), "invite", name=name).text
    assert "No member has that name." in page
    assert f'value="{kept}"' in page


def test_following_a_buttons_address_changes_nothing(asa, piet):
    match_id = table(asa)
    assert signed_in(piet).get(f"/tables/{match_id}/join/").url == f"/matches/{match_id}/"
    assert Match.objects.get().seats.count() == 1


def test_coming_too_late_to_a_private_table_leads_to_the_lobby(asa, piet):
    match_id = table(asa, piet, seats=2, visibility="private")
    page = press(member("Late"), match_id, "join")
    assert page.redirect_chain == [("/", 302)]
    assert "There is no such match" in page.text


@pytest.mark.parametrize(("visibility", "admitted"), [("private", True), ("public", False)])
def test_only_a_private_address_admits_by_itself(client, set_club, asa, visibility, admitted):
    set_club(signup="invitation", guests=False)
    address = f"/matches/{table(asa, visibility=visibility)}/"
    page = client.get(address).text
    assert (f"/accounts/signup/?next={address}" in page) is admitted
    assert ("ask a member for an invitation link" in page) is not admitted
    newcomer = {"username": "Nia", "email": "nia@example.org", "password1": "a pair of kings"}
    response = client.post("/accounts/signup/", {**newcomer, "next": address})
    assert (response.get("Location") == address) is admitted


def link_given(who, match_id):
    return signed_in(who).get(f"/matches/{match_id}/").context["link"]


@pytest.mark.parametrize("visibility", ["public", "members", "private"])
def test_a_seated_members_link_and_code_let_a_newcomer_in(client, set_club, asa, visibility):
    set_club(signup="invitation", guests=False)
    match_id = table(asa, visibility=visibility)
    link, expected = link_given(asa, match_id), BytesIO()
    segno.make_qr(link, error="m").save(expected, kind="svg", light="#fff", omitsize=True)
    assert signed_in(asa).get(f"/tables/{match_id}/qr.svg").content == expected.getvalue()
    assert "/accounts/signup/?next=" in client.get(f"{link}.", follow=True).text
    client.post("/accounts/signup/", {"username": "Nia", "password1": "a pair of kings"})
    client.post(f"/tables/{match_id}/join/")
    assert Match.objects.get().seats.get(member__name="Nia").member.invited_by == asa


def test_a_key_is_given_to_nobody_else_and_opens_one_table_while_it_waits(
    client, set_club, asa, piet
):
    set_club(signup="invitation", guests=True)
    guest = member("Elsa", is_guest=True)
    match_id, other = table(asa, guest), table(piet)
    link = link_given(asa, match_id)
    key = link.partition("?key=")[2]
    for viewer in (client, signed_in(guest), signed_in(piet)):
        assert key not in viewer.get(f"/matches/{match_id}/").text
    assert client.get(f"/matches/{other}/?key={key}").context["guest_form"] is None
    assert client.get(link).context["guest_form"]
    for sitter in (asa, guest):
        open_tables.leave_table(match_id, sitter)
    assert client.get(link).status_code == 200
    client.post(f"/tables/{other}/join/", {"name": "Nia"})
    assert Match.objects.get(pk=other).seats.count() == 1


def test_the_qr_code_holds_the_link_and_follows_the_tables_visibility(client, settings, asa):
    settings.CLUB_URL = "http://192.0.2.7:8000"
    match_id = table(asa, visibility="members")
    expected = BytesIO()
    code = segno.make_qr(f"http://192.0.2.7:8000/matches/{match_id}/", error="m")
    code.save(expected, kind="svg", light="#fff", omitsize=True)
    assert signed_in(asa).get(f"/tables/{match_id}/qr.svg").content == expected.getvalue()
    assert client.get(f"/tables/{match_id}/qr.svg").status_code == 404


def test_a_fuller_table_takes_no_more_queries(asa):
    match_id = table(asa, seats=16)
    client = signed_in(asa)
    before = queries_of(client, f"/matches/{match_id}/")
    for number in range(3):
        open_tables.join(match_id, member(f"Guest {number}"))
        open_tables.add_bot(match_id, asa)
        invitations.invite(match_id, asa, member(f"Asked {number}").name)
    assert queries_of(client, f"/matches/{match_id}/") == before
