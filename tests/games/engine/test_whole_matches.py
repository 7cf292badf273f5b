import pytest

from games.engine.records import moments, record_of
from games.models import Match
from games.rules import GAMES
from games.rules.record import check_record
from tests.support.matches import new_members, play_out, started_match

PACES = [
    (key, pace)
    for key, game in GAMES.items()
    for pace in ("live", "correspondence")
    if game.has_turns or pace == "live"
]


@pytest.mark.parametrize(("game", "pace"), PACES)
def test_a_match_is_rebuilt_from_its_rows_and_its_record_verifies(db, game, pace):
    bots = 1 if 3 in GAMES[game].seats else 0
    table = play_out(started_match(game, new_members(2), bots, pace=pace))

    match = Match.objects.get(pk=table.id)
    *_, last = moments(match)
    assert last.state == table.state
    assert [seat.place for seat in match.seats.all()] == list(table.state.places)
    assert (match.status, match.due_at, match.awaited) == ("finished", None, [])
    check_record(record_of(match))
