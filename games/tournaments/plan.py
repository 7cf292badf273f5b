"""What an organiser chooses for a tournament, and its validation."""

import re
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext

from accounts.text import one_line
from games.engine.setup import Setup, checked_setup, turn_limits
from games.models import Pace, Tournament, Visibility
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.options import HEAD_START, Options
from games.tables.calls import checked_call_url
from games.wording.durations import DAY, HOUR, MINUTE, duration

LONGEST_NAME = 60
LONGEST_DESCRIPTION = 1000
MOST_ROUNDS = 50
USUAL_BREAK, SHORTEST_BREAK, LONGEST_BREAK = MINUTE, 5, HOUR
USUAL_LEAGUE_GAP, LONGEST_LEAGUE_GAP = 7 * DAY, 90 * DAY
SHORTEST_ROUND, LONGEST_ROUND = 5, 4 * HOUR
FURTHEST_AHEAD = timedelta(days=366)
# The time that it takes to fill in the form, so that "now" is not refused.
JUST_PAST = timedelta(minutes=10)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """An organiser's choices. The fields are named as in Tournament."""

    name: str
    kind: str
    games: list[str]
    options: dict[str, Options]
    table_size: int
    round_count: int
    final: bool = False
    turn_seconds: int | None = None
    gap_seconds: int | None = None
    round_seconds: int | None = None
    starts_at: datetime | None = None
    visibility: str = Visibility.PUBLIC
    rated: bool = False
    weekly: bool = False
    no_clock: bool = False
    description: str = ""
    call_url: str = ""

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls(**{field.name: getattr(tournament, field.name) for field in fields(cls)})

    def columns(self) -> dict[str, object]:
        """What a tournament stores of it. Whether it is weekly is for its series to say."""
        return {name: value for name, value in asdict(self).items() if name != "weekly"}


def checked_plan(plan: Plan, before: Plan | None = None) -> Plan:
    """The validated plan, with every default filled in. Raises Refusal.

    A league keeps the times that it had `before`, even if the operator's limit has risen since.
    """
    name = one_line(plan.name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise _bad(gettext("Its name must be 1 to %(most)d characters of text."), most=LONGEST_NAME)
    description = "\n".join(map(one_line, plan.description.splitlines())).strip()
    description = re.sub(r"\n{3,}", "\n\n", description)
    if len(description) > LONGEST_DESCRIPTION:
        words = gettext("Its description can have at most %(most)d characters.")
        raise _bad(words, most=LONGEST_DESCRIPTION)
    plan = replace(plan, description=description, call_url=checked_call_url(plan.call_url))
    if plan.kind not in Tournament.Kind.values:
        raise _bad('kind must be "evening" or "league"')
    if not 1 <= plan.round_count <= MOST_ROUNDS or not 1 <= len(plan.games) <= MOST_ROUNDS + 1:
        raise _bad(gettext("It must have 1 to %(most)d rounds."), most=MOST_ROUNDS)
    evening = plan.kind == Tournament.Kind.EVENING
    if any(options.get(HEAD_START) is not None for options in plan.options.values()):
        raise _bad("a tournament gives head starts to players, and not to seats")
    kept = not evening and before is not None and plan.turn_seconds == before.turn_seconds
    setups = [
        checked_setup(replace(match_setup(plan, game), turn_accepted=kept))
        for game in dict.fromkeys(plan.games)
    ]
    if not any(plan.table_size in GAMES[setup.game].seats for setup in setups):
        checked_setup(replace(setups[0], seats=plan.table_size))
    if plan.no_clock and (setups[0].rated or not evening):
        raise _bad(gettext("Only a friendly evening can do without a clock."))
    if plan.round_seconds is not None:
        if not evening:
            raise _bad("only an evening's rounds have a time limit")
        _check_time(plan.round_seconds, SHORTEST_ROUND, LONGEST_ROUND, gettext("A round's limit"))
    gap = plan.gap_seconds
    if evening:
        gap = USUAL_BREAK if gap is None else gap
        _check_time(gap, SHORTEST_BREAK, LONGEST_BREAK, gettext("Break between rounds"))
    else:
        gap = USUAL_LEAGUE_GAP if gap is None else gap
        shortest = gap if before and gap == before.gap_seconds else settings.SHORTEST_TURN
        _check_time(gap, shortest, LONGEST_LEAGUE_GAP, gettext("A new round every"))
    now = timezone.now()
    if plan.starts_at and not now - JUST_PAST <= plan.starts_at <= now + FURTHEST_AHEAD:
        raise _bad(gettext("It must start between now and a year from now."))
    if plan.weekly and not (evening and plan.starts_at):
        raise _bad(gettext("Only an evening with a starting time can repeat weekly."))
    options = {setup.game: setup.options for setup in setups}
    return replace(plan, name=name, options=options, gap_seconds=gap, rated=setups[0].rated)


def match_setup(plan: Plan, game: str) -> Setup:
    """The setup for a table of the chosen size, or of the nearest size that this game allows."""
    pace = Pace.LIVE if plan.kind == Tournament.Kind.EVENING else Pace.CORRESPONDENCE
    seats, seconds = plan.table_size, plan.turn_seconds
    if game in GAMES:
        seats = min(GAMES[game].seats, key=lambda allowed: abs(allowed - plan.table_size))
        if seconds is not None and pace == Pace.LIVE and len(set(plan.games)) > 1:
            limits = turn_limits(game, pace)
            seconds = min(max(seconds, limits.shortest), limits.longest)
    return Setup(
        game,
        seats,
        plan.options.get(game, {}),
        pace=pace,
        turn_seconds=seconds,
        visibility=plan.visibility,
        rated=plan.rated,
        remind_only=plan.no_clock,
        # Otherwise a member who meets only bots could keep the others waiting for ever.
        practice_clock=True,
    )


def _check_time(seconds: int, shortest: int, longest: int, what: str) -> None:
    if not shortest <= seconds <= longest:
        words = gettext("“%(what)s” must be between %(shortest)s and %(longest)s.")
        raise _bad(words, what=what, shortest=duration(shortest), longest=duration(longest))


def _bad(words: str, **facts: object) -> Refusal:
    return Refusal("bad_tournament", cause=words % facts)
