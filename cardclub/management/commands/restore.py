"""`cardclub restore FILE`."""

from argparse import ArgumentParser
from datetime import UTC
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.environment import text
from cardclub.hosting.archive import plain_time
from cardclub.hosting.backup import restore


class Command(BaseCommand):
    help = "Restore a backup into an empty data folder, or an empty database at DATABASE_URL."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by `cardclub backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        home = settings.HOME
        manifest, secret = restore(home, file)
        # The club's own zone is in its database, which is not running.
        self.stdout.write(f"Restored the club as it was on {plain_time(manifest.made_at, UTC)}.")
        if text("SECRET_KEY", secret) != secret:
            self.stdout.write(
                f"SECRET_KEY differs from the backup's, which is now in {home.secret_file}. "
                "Use that one, or everybody will be signed out."
            )
        self.stdout.write("Start it with `cardclub up`.")
