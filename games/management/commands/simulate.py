import json
from argparse import ArgumentParser
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from django.core.management import BaseCommand, CommandError

from games.bots import BOTS
from games.bots.contract import Policy
from games.bots.ladder import SPEED_OF
from games.bots.pace import DEFAULT_SPEED
from games.bots.simulation import simulate
from games.bots.visits import visits_under
from games.bots.yardsticks import YARDSTICKS
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.options import BadSetup, Options
from games.rules.standing_orders import Orders, offered


class Run(NamedTuple):
    game: Game[Any]
    names: list[str]
    policies: list[Policy]
    options: Options
    matches: int
    seed: int


class Command(BaseCommand):
    help = "Play bots against each other, with seats rotated, and count their first places."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", type=str.lower, choices=GAMES)
        parser.add_argument(
            "--bots", required=True, metavar="BOT,BOT,…", help="one for each seat: sharp,plain"
        )
        parser.add_argument("--matches", type=int, default=1000, metavar="N")
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help="the same seed plays the same matches"
        )
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a house rule, such as tokens=1 or head_start=4,0; may be given again",
        )
        parser.add_argument(
            "--visits",
            action="store_true",
            help="instead, count the visits that a correspondence match takes, by standing order",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, game: str, bots: str, matches: int, **flags: Any) -> None:
        known = BOTS[game] | YARDSTICKS.get(game, {})
        names = bots.lower().replace(",", " ").split()
        for name in names:
            if name not in known:
                raise CommandError(f'no bot is called "{name}": {game} has {", ".join(known)}')
        if matches < 1:
            raise CommandError("--matches must be 1 or more")
        try:
            options = GAMES[game].check_setup(len(names), dict(map(_option, flags["option"])))
        except BadSetup as error:
            raise CommandError(error) from None

        policies = [known[name] for name in names]
        report = self._report_visits if flags["visits"] else self._report_wins
        report(Run(GAMES[game], names, policies, options, matches, flags["seed"]), flags["json"])

    def _report_visits(self, run: Run, as_json: bool) -> None:
        if not run.game.has_turns:
            raise CommandError(f"{run.game.name} is played live only, so it takes no visits")
        means, empty = dict[str, float](), dict[str, float]()
        seeds = [f"{run.seed}:{number}" for number in range(run.matches)]
        for name, (orders, queueing) in _ways_to_play(run.game).items():
            if name not in ("offered", "default") and not run.game.table_moves:
                # A game without holds has no card to ask about, and none to queue.
                means[name], empty[name] = means["default"], empty["default"]
                continue
            count = partial(visits_under, orders, run.game, run.policies, run.options)
            counts = [count(seed, queueing=queueing) for seed in seeds]
            means[name] = round(fmean(each.total for each in counts), 1)
            empty[name] = round(fmean(each.empty for each in counts), 1)
        if as_json:
            self.stdout.write(json.dumps({"matches": run.matches, "visits": means, "empty": empty}))
            return
        self.stdout.write(f"{run.matches} matches; visits a match, all seats together")
        for name, mean in means.items():
            self.stdout.write(f"{name:<20} {mean:>6}  ({empty[name]} only to allow)")

    def _report_wins(self, run: Run, as_json: bool) -> None:
        matches = run.matches
        speeds = [SPEED_OF.get(name, DEFAULT_SPEED) for name in run.names]
        outcome = simulate(run.game, run.policies, run.options, matches, run.seed, speeds)
        if as_json:
            self.stdout.write(json.dumps({"matches": matches, "wins": outcome.wins}))
            return
        self.stdout.write(f"{matches} matches, {outcome.moves / matches:.1f} moves on average")
        for bot, (name, wins) in enumerate(zip(run.names, outcome.wins, strict=True)):
            low, high = outcome.interval(bot)
            share = f"{wins / matches:6.1%}  (95% interval {low:.1%} to {high:.1%})"
            self.stdout.write(f"{name:<10} {wins:>6} wins {share}")


def _ways_to_play(game: Game[Any]) -> dict[str, tuple[Orders, bool]]:
    """Every seat's standing orders, and whether the next seat queues its card."""
    return {
        "offered": (offered(game), True),
        "default": (Orders(), True),
        "every_card": (Orders("always"), True),
        "default_unqueued": (Orders(), False),
        "every_card_unqueued": (Orders("always"), False),
    }


def _option(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise CommandError(f'--option takes NAME=VALUE, not "{text}"')
    try:
        return name, json.loads(f"[{value.strip('[]')}]" if "," in value else value)
    except (ValueError, RecursionError):
        return name, value
