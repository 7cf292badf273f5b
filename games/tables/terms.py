"""How the host changes an open table: its clock, house rules, size and who may come."""

from dataclasses import replace
from typing import Any

from accounts.models import Member
from games.access.caller import Caller
from games.catalog import CATALOG
from games.engine import seat_help, starting
from games.engine.change import Change
from games.engine.guest_limits import check_may_be_public
from games.engine.notices import channel_posts
from games.engine.orders import bring_orders
from games.engine.saving import change_table
from games.engine.setup import OPEN_FOR, Setup, checked_options, checked_setup
from games.engine.table import Table
from games.lists.match_rows import MatchRow
from games.models import Match, Visibility
from games.refusals import Refusal
from games.rules.options import HEAD_START, Options, head_starts
from games.rules.standing_orders import Orders
from games.tables.open_tables import check_host
from games.tables.play_on import setup_of


def stake_of(options: Options) -> int:
    stake = options.get("stake")
    return stake if isinstance(stake, int) else 0


def at_stake(match: Match | MatchRow) -> str:
    """What a member agrees to by sitting down. Their form sends it, in case it has changed."""
    return f"{match.pace} {match.rated} {stake_of(match.options)}"


def are_fixed(table: Table) -> bool:
    """The host of a rated table may change it only until somebody else sits down."""
    return seat_help.has_fixed_terms(table) and (not table.rated or len(table.members) > 1)


def change_terms(
    match_id: str, host: Member, *, to_the_end: bool | None = None, **wanted: Any
) -> Table:
    """Changes the fields of `Setup` that are given. `options` need name only those that change."""

    def act(change: Change) -> None:
        table = change.table
        check_host(table, host)
        if are_fixed(table):
            raise Refusal("fixed_terms")
        setup = _wanted_setup(table, to_the_end, wanted)
        _check_suits_those_seated(table, setup)
        if host.is_guest and table.visibility != setup.visibility == Visibility.PUBLIC:
            check_may_be_public(table, host)
        before = table.copy()
        _apply(change, setup)
        if table.pace != before.pace:
            _begin_anew(change, host)
        if (table.pace, table.visibility) != (before.pace, before.visibility):
            change.write(channel_posts.withdraw, before)
            change.write(channel_posts.announce, table, host)
        starting.stop_waiting_for_host(change)
        starting.start_if_full(change, host.pk)

    return change_table(match_id, act, Caller.of(host))


def _wanted_setup(table: Table, to_the_end: bool | None, wanted: dict[str, Any]) -> Setup:
    now = replace(setup_of(table), host_starts=table.host_starts)
    if HEAD_START in wanted.get("options", ()):
        raise Refusal("bad_setup", cause="a head start is given to a seat, as its help")
    options = {**now.options, **wanted.get("options", {})}
    if to_the_end is not None:
        rule = CATALOG[table.game].to_the_end
        if rule is None:
            raise Refusal("bad_setup", cause=f"nobody goes out early in {table.rules.name}")
        options[rule.option] = (options[rule.option] or rule.value) if to_the_end else None
    if wanted.get("pace", now.pace) != now.pace:
        now = replace(now, turn_seconds=None, remind_only=False)
    elif wanted.get("turn_seconds", table.turn_seconds) == table.turn_seconds:
        now = replace(now, turn_seconds=table.turn_seconds, turn_accepted=True)
    changes: dict[str, Any] = wanted | {"options": options}
    return checked_setup(replace(now, **changes))


def _check_suits_those_seated(table: Table, setup: Setup) -> None:
    """They see every change and may leave, but must not be committed to more while looking away."""
    if setup.seats < len(table.seats):
        raise Refusal("bad_setup", cause=f"{len(table.seats)} seats are already taken")
    # The people of a night come back to the next table on the same footing.
    has_company = table.night or set(table.members.values()) != {table.host_id}
    if has_company and (
        setup.pace != table.pace or setup.rated or stake_of(setup.options) > stake_of(table.options)
    ):
        raise Refusal("agreed_terms")
    has_guest = any(seat.is_guest for seat in table.seats)
    if has_guest and (setup.rated or setup.visibility == Visibility.MEMBERS):
        raise Refusal("no_guests")


def _apply(change: Change, setup: Setup) -> None:
    table, entry = change.table, CATALOG[setup.game]
    options = dict(setup.options)
    if setup.rated:
        for seat in table.seats:
            seat.state.hints = False
    elif given := head_starts(table.options):
        fitted = [entry.fitted_head_start(options, number) for number in given]
        options[HEAD_START] = [*fitted, *[0] * setup.seats][: setup.seats]
    if table.visibility != setup.visibility == Visibility.PRIVATE:
        change.set(was_listed=True)
    change.set(
        options=checked_options(setup.game, setup.seats, options),
        size=setup.seats,
        pace=setup.pace,
        turn_seconds=setup.turn_seconds,
        visibility=setup.visibility,
        rated=setup.rated,
        remind_only=setup.remind_only,
        practice_clock=setup.practice_clock,
        host_starts=setup.host_starts,
    )


def _begin_anew(change: Change, host: Member) -> None:
    """The closing time and the standing orders depend on the pace."""
    table = change.table
    table.timing.closes = change.now + OPEN_FOR[table.pace].total_seconds()
    table.seats[table.seated(host.pk)].state.orders = Orders()
    bring_orders(change, host.pk)
