"""The settings for a new table, and their validation."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from json import dumps

from django.conf import settings

from games.bots import BOTS
from games.bots.ladder import SPEED_OF
from games.bots.pace import DEFAULT_SPEED, SPEEDS
from games.catalog import CATALOG
from games.models import Pace, Visibility
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.contract import TurnSeconds
from games.rules.options import HEAD_START, BadSetup, Options, head_starts
from games.wording.durations import DAY

OPEN_FOR: dict[str, timedelta] = {
    Pace.LIVE: timedelta(hours=2),
    Pace.CORRESPONDENCE: timedelta(days=7),
}


@dataclass(frozen=True)
class Setup:
    game: str
    seats: int
    options: Options = field(default_factory=dict)
    pace: str = Pace.LIVE
    turn_seconds: int | None = None
    visibility: str = Visibility.PUBLIC
    rated: bool = False
    remind_only: bool = False
    practice_clock: bool = False
    host_starts: bool = False
    turn_accepted: bool = False
    """The turn was valid when it was chosen, so a limit that was raised since does not apply."""
    call_url: str = ""


def turn_limits(game: str, pace: str) -> TurnSeconds:
    if pace == Pace.LIVE:
        return GAMES[game].live_turn
    return TurnSeconds(max(DAY, settings.SHORTEST_TURN), settings.SHORTEST_TURN, 14 * DAY)


def checked_setup(setup: Setup) -> Setup:
    """The validated setup, with every default filled in. Raises Refusal."""
    _check_choice("game", setup.game, list(GAMES))
    _check_choice("pace", setup.pace, Pace.values)
    _check_choice("visibility", setup.visibility, Visibility.values)
    rules = GAMES[setup.game]
    options = checked_options(setup.game, setup.seats, setup.options)
    if setup.pace != Pace.LIVE and not rules.has_turns:
        raise Refusal("live_only", game=rules.name)
    limits = turn_limits(setup.game, setup.pace)
    seconds = limits.default if setup.turn_seconds is None else setup.turn_seconds
    if not (setup.turn_accepted or limits.shortest <= seconds <= limits.longest):
        raise Refusal("bad_turn_time", shortest=limits.shortest, longest=limits.longest)
    rated = setup.rated and setup.visibility != Visibility.PRIVATE and not head_starts(options)
    return replace(
        setup,
        options=options,
        turn_seconds=seconds,
        rated=rated,
        remind_only=setup.remind_only and (setup.pace == Pace.CORRESPONDENCE or not rated),
    )


def checked_options(game: str, seats: int, options: Options) -> Options:
    """Every option's value. A head start of all zeros becomes None. Raises Refusal."""
    try:
        checked = GAMES[game].check_setup(seats, options)
    except BadSetup as error:
        cause = CATALOG[game].bad_setups.get(error.code, str(error))
        raise Refusal("bad_setup", cause=cause) from None
    if HEAD_START in checked and not head_starts(checked):
        checked[HEAD_START] = None
    return checked


def checked_bot(game: str, bot: str, speed: str) -> tuple[str, str]:
    """The validated bot and speed. Only a race has speeds, and a ladder bot's is fixed."""
    if bot not in BOTS[game] or (speed and speed not in SPEEDS):
        raise Refusal("unknown_bot")
    return bot, "" if GAMES[game].has_turns else SPEED_OF.get(bot, speed or DEFAULT_SPEED)


def checked_entropy(entropy: str) -> str:
    if entropy and not (len(entropy) <= 64 and entropy.isascii() and entropy.isalnum()):
        raise Refusal("bad_message", cause="entropy must be at most 64 letters and digits")
    return entropy


def _check_choice(name: str, value: str, known: list[str]) -> None:
    if value not in known:
        cause = f"{name} must be one of {', '.join(known)}, not {dumps(value[:40])}"
        raise Refusal("bad_setup", cause=cause)
