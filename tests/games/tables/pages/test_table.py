import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.setup import Setup
from games.models import Match
from games.tables import invitations, open_tables, play_on
from tests.support.matches import (
    move_for,
    new_member,
    new_members,
    play_out,
    started_match,
    table_of,
)

pytestmark = pytest.mark.django_db
BUS = "stop-the-bus"
SHORT = {"tokens": 1}


def visit(client, match_id, member=None, **headers):
    if member:
        client.force_login(member)
    return client.get(f"/matches/{match_id}/", headers=headers)


def test_the_page_holds_the_seats_own_cards_and_no_others(client):
    members = new_members(2)
    match_id = started_match(BUS, members)
    response = visit(client, match_id, members[0])
    own, other = table_of(match_id).state.hands
    message = response.context["message"]
    assert [seat["hand"] for seat in message["view"]["seats"]] == [list(own), None]
    assert f'"{other[0]}", "{other[1]}"' not in response.text
    assert f'"{own[0]}", "{own[1]}"' in response.text
    assert Match.objects.get(pk=match_id).seed not in response.text
    assert "no-store" in response["Cache-Control"]


def test_an_open_table_is_its_waiting_room(client):
    table = open_tables.open_table(new_member(), Setup(BUS, 3))
    assert "Take a seat" in visit(client, table.id).text


@pytest.mark.parametrize("visibility", ["members", "private"])
def test_a_visitor_who_may_not_look_is_sent_through_sign_in_and_back(client, visibility):
    match_id = started_match(BUS, new_members(2), visibility=visibility)
    response = client.get(f"/matches/{match_id}/?step=3")
    assert response.url == f"/accounts/login/?next=/matches/{match_id}/%3Fstep%3D3"


def test_a_hidden_match_is_like_one_that_does_not_exist(client):
    match_id = started_match(BUS, new_members(2), visibility="private")
    assert visit(client, "nosuchmatch").status_code == 302
    stranger = new_member()
    for address in (match_id, "nosuchmatch", "%00", "x" * 300):
        assert visit(client, address, stranger).status_code == 404


def test_an_invitee_who_comes_too_late_to_a_private_table_is_told_so(client):
    host, guest = new_members(2)
    table = open_tables.open_table(host, Setup(BUS, 2, visibility="private"))
    invitations.invite(table.id, host, guest.name)
    open_tables.leave_table(table.id, host)
    assert visit(client, table.id, guest).url == "/"
    assert "This table is no longer open." in client.get("/").text


def test_several_bots_are_told_apart(client):
    member = new_member("Åsa")
    alone, several = (started_match(BUS, [member], bots=count) for count in (1, 2))
    assert visit(client, alone).context["setting"]["names"] == ["Åsa", "Plain bot"]
    names = visit(client, several).context["setting"]["names"]
    assert names == ["Åsa", "Plain bot 1", "Plain bot 2"]


def test_tips_are_given_until_a_match_of_that_game_is_finished(client):
    member = new_member()

    def coached(match_id):
        return visit(client, match_id, member).context["setting"]["first_match"]

    against_people = started_match(BUS, [member, new_member()])
    assert coached(against_people)
    assert 'id="hint"' not in visit(client, against_people).text
    first = started_match(BUS, [member], bots=1, options=SHORT)
    assert coached(first)
    play_out(first)
    assert not coached(started_match(BUS, [member], bots=1))
    assert coached(started_match("stress", [member], bots=1))


def test_the_rematchs_hash_is_shown_until_a_seat_is_taken_there(client):
    opener, other = members = new_members(2)
    match_id = started_match(BUS, members, options=SHORT)
    play_out(match_id)
    rematch = Match.objects.get(pk=play_on.rematch(match_id, opener).id)
    assert visit(client, match_id).context["offer"] is None
    assert rematch.commitment in visit(client, match_id, other).text
    seated = visit(client, match_id, opener).text
    assert rematch.commitment not in seated and rematch.get_absolute_url() in seated


def test_the_queries_do_not_grow_with_the_seats_or_the_moves(client):
    counts = []
    for seats in (2, 6):
        members = new_members(seats)
        match_id = started_match(BUS, members, options=SHORT)
        play_out(match_id)
        visit(client, match_id, members[0])
        with CaptureQueriesContext(connection) as queries:
            visit(client, match_id)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 12


def test_the_result_holds_the_rematchs_seal_and_leaves_the_record_to_the_review(db, client):
    members = new_members(2)
    match_id = started_match("stress", members)
    move_for(match_id, 0, "leave")
    result = visit(client, match_id, members[0])
    assert f'name="commitment" value="{result.context["offer"].commitment}"' in result.text
    review = client.get(f"/matches/{match_id}/review/")
    for part in ("record.json", "Check the shuffle"):
        assert (part in result.text, part in review.text) == (False, True)
