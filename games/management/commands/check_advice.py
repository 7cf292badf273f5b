import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.bots.judging.evidence import Pupil, gather, interval
from games.catalog import CATALOG
from games.rules.options import BadSetup


class Command(BaseCommand):
    help = "Play each seed twice among plain bots, once with one of them following the review."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        taught = [key for key, entry in CATALOG.items() if entry.teacher]
        parser.add_argument("game", type=str.lower, choices=taught)
        parser.add_argument("--matches", type=int, default=1000, metavar="N")
        parser.add_argument("--seats", type=int, metavar="N", help="by default, the usual number")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument(
            "--options", type=json.loads, default={}, metavar="JSON", help='such as {"tokens": 1}'
        )

    def handle(self, *args: Any, game: str, matches: int, seed: int, **flags: Any) -> None:
        entry = CATALOG[game]
        assert entry.teacher
        if matches < 2:
            raise CommandError("--matches must be 2 or more")
        if not isinstance(flags["options"], dict):
            raise CommandError("--options must be a JSON object")
        seats = entry.usual_seats if flags["seats"] is None else flags["seats"]
        pupil = Pupil(entry.bots["plain"], entry.teacher.position)
        try:
            found = gather(entry.rules, pupil, seats, flags["options"], range(matches), seed)
        except BadSetup as error:
            raise CommandError(error) from None
        self.stdout.write(f"{matches} matches, {found.flagged} decisions flagged. First places:")
        for label, values in (
            ("without advice", found.alone),
            ("with advice", found.advised),
            ("gain", found.gains),
        ):
            self.stdout.write(
                "{:15} {:6.1%}  (95%: {:.1%} to {:.1%})".format(label, *interval(values))
            )
