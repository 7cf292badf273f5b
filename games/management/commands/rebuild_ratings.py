"""`cardclub rebuild_ratings`."""

from typing import Any

from django.core.management.base import BaseCommand

from games.results.rebuild import rebuild_results


class Command(BaseCommand):
    help = "Work out every rating, result and career figure again from the finished matches."

    def handle(self, *args: Any, **options: Any) -> None:
        matches, ratings, changed = rebuild_results()
        self.stdout.write(f"Finished matches: {matches}. Ratings: {ratings}. Changed: {changed}.")
