"""`cardclub seed`: a demo club to look round, or a large one to measure."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from accounts.links import club_link
from accounts.models import Member
from games.seeding import demo
from games.seeding.crowd import grow_club
from games.seeding.plan import DemoPlan, read_plan

MOST_MATCHES = 10_000_000


class Command(BaseCommand):
    help = "Fill a club that has no real members with demo members and their matches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--matches",
            type=int,
            metavar="N",
            help="for benchmarks: then add short matches in bulk, until N are finished",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        matches = options["matches"]
        if matches is not None and not 1 <= matches <= MOST_MATCHES:
            raise CommandError(f"--matches must be from 1 to {MOST_MATCHES}.")
        if Member.objects.filter(is_demo=False).exists():
            raise CommandError(
                "This club has real members, so nothing was added. "
                "For a demo club, set CARDCLUB_HOME to a new folder."
            )
        plan = read_plan(settings.SEEDS / "demo.toml")
        is_new = not demo.is_seeded(plan)
        if is_new:
            self.stdout.write("Playing the demo matches…")
            demo.make_demo_club(plan, self._show_progress)
        if matches:
            self.stdout.write("Adding matches in bulk…")
            self.stdout.write(f"Matches added: {grow_club(matches, self._show_progress)}.")
        elif not is_new:
            self.stdout.write("The demo club is already there. Its password is new.")
        # When only adding matches, keep the password: a new one would sign the demo members out.
        if is_new or not matches:
            self._explain_sign_in(plan)

    def _show_progress(self, done: int, of: int) -> None:
        if self.stdout.isatty():
            self.stdout.write(f"\r{done} of {of}", ending="\n" if done == of else "")
            self.stdout.flush()

    def _explain_sign_in(self, plan: DemoPlan) -> None:
        first, *others = plan.members
        self.stdout.write(f"Sign in as {first.name} at {club_link(reverse('account_login'))}")
        self.stdout.write(f"  Email address: {first.email}")
        self.stdout.write(f"  Password: {demo.set_new_password(plan)}")
        self.stdout.write(f"The same password opens {', '.join(each.email for each in others)}.")
