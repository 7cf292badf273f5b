"""`cardclub member`: create or update a member from the terminal."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.urls import reverse

from accounts.addresses import set_address, tidy_address, validate_address
from accounts.links import club_link, password_link
from accounts.membership import keep_guest, set_staff
from accounts.models import Member
from accounts.names import tidy_name, validate_name
from accounts.sign_in import alerts
from accounts.sign_in.ways_in import replace_password
from accounts.tokens import MOST_TOKENS, issue_token

ASK = object()
TOKEN_LABEL = "cardclub member"


class Command(BaseCommand):
    help = "Create a member, or update the one with this name. The address counts as verified."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the member's public name")
        parser.add_argument("--email", default="", help="the member's address; a member needs none")
        parser.add_argument(
            "--staff",
            action=BooleanOptionalAction,
            help="let the member use the staff pages, or not",
        )
        parser.add_argument(
            "--password",
            nargs="?",
            const=ASK,
            help="set the password; with no value it is asked for, or read from standard input",
        )
        parser.add_argument(
            "--token", action="store_true", help="print a new API token as the last line"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name, address = tidy_name(options["name"]), tidy_address(options["email"])
        password = _ask_password() if options["password"] is ASK else options["password"]
        member = Member.objects.named(name).filter(deleted_at=None).first()
        _check(member, name, address, password)
        if options["token"] and member and not member.is_active:
            raise CommandError(f"{member.name} is suspended, so a token would not work.")

        verb = "Updated" if member else "Created"
        with transaction.atomic():
            member = member or Member.objects.create_user(name, address)
            if address:
                set_address(member, address, verified=True)
            if options["staff"] is not None:
                set_staff(member, options["staff"])
            ended = [] if password is None else replace_password(None, member, password)
            keep_guest(member)

        shown = f" <{member.email}>" if member.email else ""
        self.stdout.write(f"{verb} {member.name}{shown}{', staff' * member.is_staff}.")
        if ended:
            self.stdout.write(f"The new password ended {', '.join(ended)}.")
        self._explain_sign_in(member)
        if options["token"]:
            self._print_token(member)

    def _explain_sign_in(self, member: Member) -> None:
        if not member.is_active:
            self.stdout.write(
                "This member is suspended. Staff can restore them on the staff pages."
            )
        elif member.has_usable_password():
            self.stdout.write(f"Sign in with that name at {club_link(reverse('account_login'))}")
        else:
            self.stdout.write("To choose a password and sign in, open this within three days:")
            self.stdout.write(password_link(member))
        if member.is_staff:
            self.stdout.write(f"The admin is at {club_link(reverse('admin:index'))}")

    def _print_token(self, member: Member) -> None:
        # The limit on tokens does not apply to this command, but its tokens count towards it.
        if member.api_tokens.count() >= MOST_TOKENS:
            self.stdout.write("This member has many tokens. Revoke unused ones under Settings.")
        alerts.tell(member, alerts.Kind.TOKEN, TOKEN_LABEL)
        self.stdout.write("The new API token, shown only now:")
        self.stdout.write(issue_token(member, TOKEN_LABEL))


def _ask_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Password: ")
    if password != getpass("Password again: "):
        raise CommandError("The two passwords differ. Nothing was changed.")
    return password


def _check(member: Member | None, name: str, address: str, password: str | None) -> None:
    try:
        if member is None:
            validate_name(name)
        if address:
            validate_address(address)
        if password is not None:
            if not password.isprintable():
                raise ValidationError("The password contains a character that cannot be typed.")
            validate_password(password)
    except ValidationError as error:
        raise CommandError(" ".join(error.messages)) from None
    holder = Member.objects.with_address(address).exclude(pk=member.pk if member else 0).first()
    if holder:
        raise CommandError(
            f"{address} belongs to {holder.name}. Give that name, or another address."
        )
