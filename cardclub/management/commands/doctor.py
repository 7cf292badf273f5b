"""`cardclub doctor`: what the staff status page shows, in the terminal."""

import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.environment import text
from cardclub.health import all_checks
from cardclub.hosting.home import Home
from cardclub.hosting.postgres import has_cluster
from cardclub.mail_check import send_test_mail


class Command(BaseCommand):
    help = "Check the database, Redis, the worker, deadlines and notices. Exits 1 on a problem."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail", metavar="ADDRESS", help="also send a test mail there")

    def handle(self, *args: Any, mail: str | None, **options: Any) -> None:
        self.stdout.write(f"{settings.CLUB_NAME} at {settings.CLUB_URL}/")
        self.stdout.write(f"Data folder: {settings.HOME.path}\n\n")
        checks = all_checks()
        if mail is not None:
            checks.append(send_test_mail(mail))
        for check in checks:
            self.stdout.write(f"{'ok' if check.ok else 'PROBLEM':8}{check.title:12}{check.detail}")
        if not text("DATABASE_URL") and not checks[0].ok:
            self.stdout.write(f"\n{_what_to_do(settings.HOME)}")
        if not all(check.ok for check in checks):
            sys.exit(1)


def _what_to_do(home: Home) -> str:
    if has_cluster(home):
        return f"If the club is stopped, start it with `cardclub up`. If not, see {home.logs}."
    return "This folder holds no club: run this as the club's own user, or set CARDCLUB_HOME."
