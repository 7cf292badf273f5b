"""A match that was stored before an option existed is read with that option's default."""

import pytest

from games.engine.time import deadlines
from games.models import Match
from games.rules import GAMES
from games.rules.record import check_record
from tests.support.matches import move_for, new_member, play_out, started_match, table_of

pytestmark = pytest.mark.django_db


def forget_options(match_id):
    Match.objects.filter(pk=match_id).update(options={})


@pytest.mark.parametrize("key", GAMES)
def test_browsers_get_every_option_and_a_record_stays_as_it_was(client, key):
    member, game = new_member(), GAMES[key]
    match_id = started_match(key, [member], bots=game.seats[0] - 1)
    forget_options(match_id)
    client.force_login(member)
    defaults = {option.name: option.default for option in game.options}
    assert client.get(f"/api/v1/matches/{match_id}").json()["options"] == defaults
    assert client.get(f"/matches/{match_id}/").context["message"]["options"] == defaults
    if move_for(match_id, 0, "leave").status == "playing":
        play_out(match_id)
    record = client.get(f"/api/v1/matches/{match_id}/record").json()
    assert record["options"] == {}
    check_record(record)


def test_a_stored_choice_is_kept():
    match_id = started_match("bluffstopp", [new_member()], bots=2)
    Match.objects.filter(pk=match_id).update(options={"deals": 4})
    for options in (table_of(match_id).options, Match.objects.get().options):
        assert (options["deals"], options["hand_size"]) == (4, 6)


def test_the_sharp_bot_can_read_an_option_that_the_match_lacks(client):
    member = new_member()
    match_id = started_match("bluffstopp", [member], bots=2)
    forget_options(match_id)
    while 0 not in table_of(match_id).wait.seats:
        deadlines.hurry(match_id)
    client.force_login(member)
    assert client.get(f"/api/v1/matches/{match_id}/hint").json()["reason"]
