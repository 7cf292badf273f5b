import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.bots import BOTS
from games.bots.simulation import simulate
from games.bots.yardsticks import YARDSTICKS
from games.rules import GAMES
from games.rules.options import BadSetup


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
            help="a house rule, such as tokens=1; may be given again",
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
        outcome = simulate(GAMES[game], policies, options, matches, flags["seed"])

        if flags["json"]:
            self.stdout.write(json.dumps({"matches": matches, "wins": outcome.wins}))
            return
        self.stdout.write(f"{matches} matches, {outcome.moves / matches:.1f} moves on average")
        for bot, (name, wins) in enumerate(zip(names, outcome.wins, strict=True)):
            low, high = outcome.interval(bot)
            share = f"{wins / matches:6.1%}  (95% interval {low:.1%} to {high:.1%})"
            self.stdout.write(f"{name:<10} {wins:>6} wins {share}")


def _option(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise CommandError(f'--option takes NAME=VALUE, not "{text}"')
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value
