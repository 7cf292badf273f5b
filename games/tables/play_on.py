"""What follows a match for the same people: the next match of their night, or a rematch.

The others are invited and not seated, so that each adds their own randomness to the shuffle, and
nobody is put at a table that they have not seen.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from accounts.blocks import blocked_ids
from accounts.models import Member
from games.access.caller import Caller
from games.access.matches import checked_id
from games.bots import BOTS
from games.catalog import CATALOG
from games.catalog.entry import LARGE_TABLE
from games.engine import seat_help, starting
from games.engine.change import Change
from games.engine.reading import read_table
from games.engine.saving import change_table
from games.engine.setup import Setup, checked_bot, checked_setup, turn_limits
from games.engine.table import Table
from games.engine.table_actions import check_rematch
from games.models import Invitation, Match, Seat, Status
from games.refusals import Refusal
from games.rules import GAMES
from games.tables import invitations, latecomers, open_tables
from games.tables.nights import makes_a_night, night_after, table_after

Bots = Sequence[tuple[str, str]]


@transaction.atomic
def rematch(
    match_id: str, member: Member, entropy: str = "", seed: str = "", *, with_orders: bool = True
) -> Table:
    """Opens a table like the last, or joins the one that follows it. Returns the new table."""
    old = _ended_table(match_id, member)
    if later := table_after(old):
        return open_tables.join(later.pk, member, entropy, with_orders=with_orders)
    new = open_tables.open_table(
        member,
        setup_of(old),
        entropy=entropy,
        seed=seed,
        bots=[(seat.bot, seat.speed) for seat in old.seats if seat.bot],
        rematch_of=old.id,
        with_orders=with_orders,
    )
    return _follow(old, new, member, member.pk)


@transaction.atomic
def play_on(
    match_id: str,
    member: Member,
    entropy: str = "",
    seed: str = "",
    *,
    game: str = "",
    wait: bool = False,
) -> Table:
    """Opens the night's next table, or joins it. Returns the new table.

    Only the host's tap lets the match start by itself, and only their choice of game overrules
    another's. With `wait`, or if a latecomer has asked, the table waits for the host to start it.
    """
    old = _ended_table(match_id, member)
    if not makes_a_night(old, len(old.members)):
        raise Refusal("no_night")
    if later := table_after(old):
        if later.host_id == member.pk and game not in ("", later.game):
            change_game(later.pk, member, game)
        return open_tables.join(later.pk, member, entropy)
    others = _others(old, member)
    host_id = old.host_id if old.host_id in others else member.pk
    waits = wait or host_id != member.pk or not others or latecomers.somebody_waits(old.id)
    setup, bots = _plan(old, game or old.game, 1 + len(others), waits=waits)
    new = open_tables.open_table(
        member, setup, entropy=entropy, seed=seed, bots=bots, rematch_of=old.id
    )
    return _follow(old, new, member, host_id)


@transaction.atomic
def change_game(match_id: str, host: Member, game: str) -> Table:
    """Turns a night's open table to another game. It then waits for the host to start it."""

    def act(change: Change) -> None:
        table, before = change.table, change.table.copy()
        open_tables.check_host(table, host)
        if not (table.night and table.is_friendly_live):
            raise Refusal("no_night")
        if game == table.game:
            return
        coming = Invitation.objects.filter(match=table.id, accepted=None).count()
        setup, bots = _plan(table, game, len(table.members) + coming, waits=True)
        for number in reversed(range(len(table.seats))):
            if table.seats[number].bot:
                starting.unseat(change, number)
        change.set(
            game=game,
            rules_version=GAMES[game].version,
            options=setup.options,
            size=setup.seats,
            turn_seconds=setup.turn_seconds,
            host_starts=True,
        )
        for number, member_id in table.members.items():
            with suppress(Refusal):  # A table with a stake takes no head start.
                carried = seat_help.carried(before, before.seated(member_id), table)
                seat_help.give(change, number, carried)
        for bot in bots:
            starting.seat_bot(change, *checked_bot(game, *bot))
        starting.start_if_full(change, host.pk)

    return change_table(match_id, act, Caller.of(host))


def setup_of(table: Table) -> Setup:
    return Setup(
        game=table.game,
        seats=table.size,
        # Each seat brings its own head start.
        options={option.name: table.options[option.name] for option in table.rules.house_rules},
        pace=table.pace,
        # The operator may have raised the shortest turn since.
        turn_seconds=max(table.turn_seconds, turn_limits(table.game, table.pace).shortest),
        visibility=table.visibility,
        rated=table.rated,
        remind_only=table.remind_only,
        practice_clock=table.practice_clock,
        call_url=table.call_url,
    )


def _ended_table(match_id: str, member: Member) -> Table:
    # Everybody who may ask is locked, so two who ask at once get the same table.
    played = Seat.objects.filter(match=checked_id(match_id)).values_list("member", flat=True)
    Member.objects.lock(*played)
    old = read_table(match_id, Caller.of(member)).table
    check_rematch(old, member.pk)
    return old


def _others(old: Table, member: Member) -> set[int]:
    active = {seat.member_id for seat in old.seats if seat.member_id and seat.is_active}
    return active - {member.pk} - blocked_ids(member.pk)


def _plan(last: Table, game: str, people: int, *, waits: bool) -> tuple[Setup, Bots]:
    """The setup and bots for so many people. A game is played as it last was that night."""
    if game not in GAMES:
        raise Refusal("bad_setup", cause=f"game must be one of {', '.join(GAMES)}")
    rules = GAMES[game]
    least, most = rules.seats[0], rules.seats[-1]
    if people > most:
        raise Refusal("too_many_people", game=rules.name, most=most)
    like = last if game == last.game else _last_at(game, last.night) or last
    setup = setup_of(last)
    if like.game == game:
        then = setup_of(like)
        setup = replace(setup, options=then.options, turn_seconds=then.turn_seconds)
    else:
        entry = CATALOG[game]
        options = dict(entry.preferred)
        if entry.to_the_end and people >= LARGE_TABLE:
            options[entry.to_the_end.option] = entry.to_the_end.value
        setup = replace(setup, options=options, turn_seconds=None)
    had = [(s.bot if s.bot in BOTS[game] else "plain", s.speed) for s in like.seats if s.bot]
    bots = had[: most - people]
    bots += [had[0] if had else ("badger", "")] * (least - people - len(bots))
    seats = most if waits else people + len(bots)
    return checked_setup(replace(setup, game=game, seats=seats, host_starts=waits)), bots


def _last_at(game: str, night: str) -> Table | None:
    if not night:
        return None
    played = Match.objects.filter(night=night, game=game, status=Status.FINISHED)
    last = played.order_by("created_at").values_list("pk", flat=True).last()
    return read_table(last).table if last else None


def _follow(old: Table, new: Table, member: Member, host_id: int) -> Table:
    """Ties the new table to the old one, and invites the others."""
    night = night_after(old)

    def bring_the_others(change: Change) -> None:
        change.set(night=night, host_id=host_id)
        if host_id != member.pk:  # The host may have gone home.
            change.table.timing.anybody_starts = change.now + starting.HOST_HAS_SECONDS
        for other in sorted(_others(old, member)):
            invitations.send(change, member, other)

    change_table(old.id, lambda change: change.set(rematch_id=new.id, night=old.night or night))
    return change_table(new.id, bring_the_others)
