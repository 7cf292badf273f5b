"""`cardclub reach`: shows, resets or sets who can reach the club."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand

from accounts.club import club_settings
from accounts.links import club_link, club_reach
from cardclub.health import check_database
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.reach import DOMAIN, FIXED, NETWORK, PUBLIC, TUNNEL, Way
from cardclub.hosting.schema import needs_migrating
from cardclub.staff.first_run import new_setup_path
from cardclub.staff.reach import WORDS, domain_checks, typed_address


class Command(BaseCommand):
    help = "Show, reset or set who can reach the club. A running club follows within seconds."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("choice", nargs="?", choices=["reset", NETWORK, TUNNEL, DOMAIN])
        parser.add_argument(
            "address", nargs="?", default="", help="it counts at once, with no check"
        )

    def handle(self, *args: Any, choice: str | None, address: str, **options: Any) -> None:
        if choice:
            settings.REACH.move(_way(choice, address))
        reach = club_reach()
        if reach.choice == FIXED:
            self.stdout.write(f"CARDCLUB_URL sets the address, whatever is chosen: {reach.url}/")
            return
        self.stdout.write(f"{WORDS[reach.choice][0]}: {reach.url}/")
        if choice and choice not in PUBLIC and reach.choice_by_flag:
            self.stdout.write(f"The club was started with --host {reach.start.host}, which wins.")
        for check in domain_checks(reach, reach.url) if reach.choice == DOMAIN else ():
            state = "not yet" if check.pending else "ok" if check.ok else "PROBLEM"
            self.stdout.write(f"{state:8}{check.title:12}{check.detail}")
        # A stopped club cannot be asked, and `up` prints the set-up link when it starts.
        if not choice or not check_database().ok or needs_migrating():
            return
        if reach.is_public:
            who = "Only those who are invited" if club_settings().by_invitation else "Anybody"
            self.stdout.write(f"{who} can sign up. Staff choose that under Staff → Settings.")
        if not settings.SETUP_CODE and (path := new_setup_path()):
            self.stdout.write(f"The club has no staff yet. Set it up at {club_link(path)}")


def _way(choice: str, address: str) -> Way:
    reach = club_reach()
    if choice == "reset":
        return Way()
    if choice == NETWORK and not reach.in_container:
        return Way(choice, reach.network_url)
    if not address:
        raise HostingProblem(f"Give the address too: cardclub reach {choice} ADDRESS")
    try:
        return Way(choice, typed_address(choice, address))
    except ValidationError as error:
        raise HostingProblem(error.messages[0]) from None
