"""Matches made for given seats, and the signal at a match's end."""

import pytest

from accounts.blocks import block
from accounts.membership import suspend
from accounts.models import Notice
from games.engine.creating import Occupant, create_match
from games.engine.ending import match_ended
from games.engine.setup import Setup
from games.lobby.lists import for_visitors
from games.models import Match, Rating, Seat
from games.refusals import Refusal
from games.tables import play_on
from games.tables.staff import cancel_for_staff
from tests.support.matches import move_for, new_members, play_out, started_match, table_of

pytestmark = pytest.mark.django_db


def arranged(members, **setup):
    return create_match(
        Setup("stop-the-bus", len(members), {"tokens": 1}, **setup),
        [Occupant(member.pk) for member in members],
    )


@pytest.fixture
def on_end():
    receivers = []

    def connect(receiver):
        receivers.append(receiver)
        match_ended.connect(receiver)

    yield connect
    for receiver in receivers:
        match_ended.disconnect(receiver)


def test_a_match_with_no_host_starts_at_once_and_is_an_ordinary_one(client):
    members = new_members(3)[::-1]
    table = arranged(members, rated=True)
    assert (table.status, table.host_id) == ("playing", None)
    assert list(table.members.values()) == [member.pk for member in members]
    assert [match.pk for match in for_visitors()[1]] == [table.id]
    assert client.get(f"/matches/{table.id}/").status_code == 200
    told = Notice.objects.filter(kind="match_started").values_list("member", flat=True)
    assert set(told) == {member.pk for member in members}
    play_out(table.id)
    assert Rating.objects.filter(matches=1).count() == 3
    assert play_on.rematch(table.id, members[1]).host_id == members[1].pk


@pytest.mark.parametrize(
    ("spoil", "code"), [(lambda a, b: suspend(b), "unknown_member"), (block, "blocked")]
)
def test_seats_that_cannot_be_filled_leave_no_match(spoil, code):
    members = new_members(2)
    spoil(*members)
    with pytest.raises(Refusal, match=code):
        arranged(members)
    assert not Match.objects.exists()


def test_the_end_is_signalled_once_with_the_places_stored(on_end):
    heard = []

    def note(table, **_):
        places = Seat.objects.filter(match=table.id).values_list("place", flat=True)
        heard.append((table.status, list(places)))

    on_end(note)
    move_for(started_match("stop-the-bus", new_members(2)), 0, "leave")
    cancel_for_staff(started_match("stop-the-bus", new_members(2)))
    assert heard == [("finished", [2, 1]), ("cancelled", [None, None])]


def test_a_receiver_that_fails_undoes_the_last_move(on_end):
    on_end(lambda **_: 1 / 0)
    match_id = started_match("stop-the-bus", new_members(2))
    with pytest.raises(ZeroDivisionError):
        move_for(match_id, 0, "leave")
    assert (table_of(match_id).status, table_of(match_id).step) == ("playing", 0)
