"""What a kept club holds: matches of every game, chat, orders, guests, occasions and a family."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member, Screen
from games.access.caller import Caller
from games.deals import attempts, daily, duels
from games.engine.setup import Setup
from games.rules import GAMES
from games.tables import chat, hosting, level_terms, open_tables, orders, play, play_on
from tests.support.inside import members_by_id
from tests.support.matches import move_for, play_out, play_step, started_match, table_of
from tests.support.shared_deals import play_daily_deals
from tests.support.tournaments import decide_round, planned, started


def fill(ids):
    members = members_by_id(ids)
    matches = []
    for game in GAMES.values():
        seated = members[: min(3, game.seats[-1])]
        matches.append(play_out(started_match(game.key, seated, rated=True)).id)
        for pace in ["live", "correspondence"][: 1 + game.has_turns]:
            bots = int(len(seated) + 1 in game.seats)
            turn = 120 if pace == "live" else None
            matches.append(started_match(game.key, seated, bots, pace=pace, turn_seconds=turn))
            for _ in range(5):
                play_step(matches[-1])
            chat.say(matches[-1], Caller(ids[0]), "Hej!")

    table = table_of(started_match("bluffstopp", members, pace="correspondence"))
    matches.append(table.id)
    (leader,) = table.wait.seats
    after, third = (leader + 1) % 3, (leader + 2) % 3
    orders.set_standing_orders(table.id, Caller(ids[third]), {"ask": "always"})
    move_for(table.id, leader, f"lay {table.state.hands[leader][0]} as 5H")
    play.queue_move(table.id, Caller(ids[after]), f"lay {table.state.hands[after][0]} as 9H")
    return matches


def fill_occasions(ids):
    """An evening in its first round with two guests, a planned league, a daily deal and a duel."""
    first, second, third = members = members_by_id(ids)
    guests = [Member.objects.create_user(f"Demo guest {n}", "", is_guest=True) for n in (1, 2)]
    choices = {"organiser": first, "gap_seconds": 5, "turn_seconds": 300}
    evening = started([*members, *guests], name="Demo evening", **choices)
    league = planned(members, first, name="Demo league", kind="league")
    play_daily_deals(first.name, ["stop-the-bus"])
    daily.play_today("stop-the-bus", second)
    duel = duels.challenge(third, [first.name], game="stop-the-bus")
    attempts.begin(duel, third)
    day = daily.daily_deal("stop-the-bus").day
    return {"evening": evening.pk, "league": league.pk, "day": str(day), "duel": duel.pk}


def fill_family(ids):
    """A night with help and a stand-in, a screen, a series, and an evening in its break."""
    host, child, _ = members = members_by_id(ids)
    first = open_tables.open_table(host, Setup("stop-the-bus", 3, rated=False)).id
    open_tables.join(first, child)
    level_terms.set_help(first, host, 1, head_start=2, hints=True)
    open_tables.join(first, members[2])
    play_out(first)
    for member in members:
        second = play_on.play_on(first, member).id
    hosting.hand_over(second, Caller.of(members[2]))
    Screen.objects.create(member=host, hashed="0" * 64)

    soon = timezone.now() + timedelta(days=6)
    week = planned(members, host, name="Demo weekly evening", weekly=True, starts_at=soon)
    evening = started(members, organiser=host, name="Demo short evening", gap_seconds=30)
    decide_round(evening, 1)
    return {"night": [first, second], "week": week.pk, "evening": evening.pk}
