"""`cardclub doctor`: what the staff status page shows, in the terminal."""

import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from accounts.club import club_settings
from accounts.links import club_link
from accounts.notices import club_channel
from cardclub.environment import text
from cardclub.health import Check, all_checks
from cardclub.hosting.home import Home
from cardclub.hosting.postgres import has_cluster
from cardclub.hosting.schema import needs_migrating
from cardclub.mail_check import send_test_mail
from cardclub.nightly_backups import kept_backups


class Command(BaseCommand):
    help = "Check the servers, the worker, deadlines, notices and backups. Exits 1 on a problem."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail", metavar="ADDRESS", help="also send a test mail there")
        parser.add_argument(
            "--channel", action="store_true", help="also post a test to the club's own channel"
        )

    def handle(self, *args: Any, mail: str | None, **options: Any) -> None:
        self.stdout.write(f"{club_settings().name} at {club_link('/')}")
        self.stdout.write(f"Data folder: {settings.HOME.path}\n\n")
        checks = all_checks()
        backups_known = checks[0].ok and not needs_migrating()
        if mail is not None:
            checks.append(send_test_mail(mail))
        checks += _test_posts() if options["channel"] else _bad_channel_addresses()
        for check in checks:
            state = "not yet" if check.pending else "ok" if check.ok else "PROBLEM"
            self.stdout.write(f"{state:8}{check.title:12}{check.detail}")
        if backups_known and (kept := kept_backups()):
            self.stdout.write("\nThese backups are kept until you delete them.")
            for reason, files in kept:
                self.stdout.write(f"\n{reason}")
                for made, path in files:
                    self.stdout.write(f"  {made}  {path}")
        if not text("DATABASE_URL") and not checks[0].ok:
            self.stdout.write(f"\n{_what_to_do(settings.HOME)}")
        if not all(check.ok for check in checks):
            sys.exit(1)


def _test_posts() -> list[Check]:
    return [
        Check(f"Channel {number}", not fault, fault or "The test was posted.")
        for number, fault in enumerate(club_channel.faults(with_test=True), 1)
    ] or [Check("Channel", False, "CARDCLUB_CHANNEL_URLS is not set, so the club has no channel.")]


def _bad_channel_addresses() -> list[Check]:
    faults = enumerate(club_channel.faults(with_test=False), 1)
    return [Check(f"Channel {number}", False, fault) for number, fault in faults if fault]


def _what_to_do(home: Home) -> str:
    if has_cluster(home):
        return f"If the club is stopped, start it with `cardclub up`. If not, see {home.logs}."
    return "This folder holds no club: run this as the club's own user, or set CARDCLUB_HOME."
