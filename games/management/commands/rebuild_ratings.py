from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.models import Rating, Result, Score, Visibility
from games.models.rating_scale import SCALE
from games.results.rebuild import rebuild_results


class Command(BaseCommand):
    help = "Work out every rating, result and career figure again from the finished matches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--if-outdated",
            action="store_true",
            help="only if the stored figures are outdated; `upgrade` does this",
        )

    def handle(self, *args: Any, if_outdated: bool, **options: Any) -> None:
        if if_outdated:
            if Rating.objects.exclude(scale=SCALE).exists():
                self.stdout.write(
                    "This version rates matches differently. Every rating is rebuilt."
                )
            elif not _points_are_missing():
                return
        matches, ratings, changed = rebuild_results()
        self.stdout.write(f"Finished matches: {matches}. Ratings: {ratings}. Changed: {changed}.")


def _points_are_missing() -> bool:
    """A stored club may have results but no monthly or yearly points."""
    scoring = Result.objects.filter(players__len__gt=1).exclude(visibility=Visibility.PRIVATE)
    return not Score.objects.exists() and scoring.exists()
