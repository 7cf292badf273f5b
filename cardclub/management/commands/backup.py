"""`cardclub backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.hosting.backup import back_up


class Command(BaseCommand):
    help = "Write the whole club to one file. People may go on playing meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            type=Path,
            help="an older backup is replaced, if the club has all its data",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if kept := back_up(settings.HOME, file):
            self.stdout.write(
                "The backup that had that name may hold data which this club lacks, "
                f"so it is kept as {kept}."
            )
        self.stdout.write(f"Backed up to {file}. It holds the club's secrets, so keep it private.")
