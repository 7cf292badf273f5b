"""Members and matches for tests that use the database, made through the real actions."""

from itertools import count
from random import Random

from accounts.models import Member
from games.access.caller import Caller
from games.bots import BOTS
from games.bots.contract import Sight
from games.engine.log import update_since
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.engine.time import bot_turns, deadlines
from games.engine.time.outages import beat
from games.models import Pulse
from games.tables import open_tables
from games.tables.play import make_move

_numbers = count(1)


def new_member(name=None, **fields):
    number = next(_numbers)
    return Member.objects.create_user(
        name or f"Member {number}", f"m{number}@example.com", **fields
    )


def new_members(how_many, **fields):
    return [new_member(**fields) for _ in range(how_many)]


def started_match(game, members, bots=0, seed="", **setup):
    """Its id. The members sit in the order given, then the bots."""
    host, *others = members
    table = open_tables.open_table(host, Setup(game, len(members) + bots, **setup), seed=seed)
    for member in others:
        open_tables.join(table.id, member)
    for _ in range(bots):
        open_tables.add_bot(table.id, host)
    return table.id


def table_of(match_id):
    return read_table(match_id).table


def legal(match_id, member):
    table = table_of(match_id)
    return table.rules.legal(table.state, table.seat_of(member.pk))


def mover(table):
    """The player whose turn it is, and a plain swap of theirs."""
    (seat,) = table.wait.seats
    return Caller(table.members[seat]), table.rules.legal(table.state, seat)[0]


def move_for(match_id, seat, move=None, key=""):
    """Makes a move for a human seat at the current step: the plain bot's, unless one is given."""
    table = table_of(match_id)
    if move is None:
        sight = Sight.of(table.rules, table.state, seat, table.options, [])
        move = BOTS[table.game]["plain"](sight, Random(table.step)).move
    return make_move(match_id, Caller(table.members[seat]), move, table.step, key)


def play_step(match_id):
    """The next move, whoever's it is."""
    table = table_of(match_id)
    humans = [seat for seat in table.wait.seats if seat in table.own_players]
    return move_for(match_id, humans[0]) if humans else deadlines.hurry(match_id)


def play_out(match_id):
    while (table := play_step(match_id)).status == "playing":
        pass
    return table


def happenings(match_id, code):
    """The public facts of each logged event with this code."""
    log = update_since(table_of(match_id)).log
    return [e["public"] for entry in log for e in entry.events if e["public"]["code"] == code]


def sweep_as_a_healthy_club():
    """As if the club had been up all along, however far the clock has been moved."""
    Pulse.objects.all().delete()
    beat("web_at")
    bot_turns.play_bots()
    deadlines.sweep()


def stress_where(members, condition, **setup):
    """A Stress match between the members, played until its table meets the condition."""
    seeds = count()
    while True:
        table = table_of(started_match("stress", members, seed=f"stress {next(seeds)}", **setup))
        while table.status == "playing":
            if table.wait.kind == "race" and condition(table):
                return table
            table = play_step(table.id)
