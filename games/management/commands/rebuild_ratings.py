"""`cardclub rebuild_ratings`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.models import Rating
from games.models.rating_scale import SCALE
from games.results.rebuild import rebuild_results


class Command(BaseCommand):
    help = "Work out every rating, result and career figure again from the finished matches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--if-outdated",
            action="store_true",
            help="only if an earlier version's model made the ratings; `upgrade` does this",
        )

    def handle(self, *args: Any, if_outdated: bool, **options: Any) -> None:
        if if_outdated:
            if not Rating.objects.exclude(scale=SCALE).exists():
                return
            self.stdout.write("This version rates matches differently. Every rating is rebuilt.")
        matches, ratings, changed = rebuild_results()
        self.stdout.write(f"Finished matches: {matches}. Ratings: {ratings}. Changed: {changed}.")
