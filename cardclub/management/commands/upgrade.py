"""`cardclub upgrade`: the part of `up` that separate processes need once for each version."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.health import why_names_cannot_be_compared
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.upgrade import upgrade


class Command(BaseCommand):
    help = "Set up the database, or back it up and migrate it. `up` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        if fault := why_names_cannot_be_compared():
            raise HostingProblem(fault)
        changed = upgrade(settings.HOME, self.stdout.write)
        self.stdout.write(f"The database is {'now' if changed else 'already'} up to date.")
