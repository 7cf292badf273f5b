"""The texts of account mail. A mail is rendered when it is sent, so no link is ever stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.club import club_settings
from accounts.links import club_link, link_for_others, password_link, with_next
from accounts.models import Member, Notice, Report
from accounts.notices.letters import ClubMail, headers_for

# Lazy translations, which become text when the mail is written.
Words = Any
# Returns None if the letter is obsolete, and "" if it has no link.
LinkMaker = Callable[[Member, str], str | None]


def _confirmation_link(member: Member, address: str) -> str | None:
    waiting = EmailAddress.objects.filter(user=member, email=address, verified=False).first()
    if waiting is None:
        return None
    return club_link(reverse("account_confirm_email", args=[EmailConfirmationHMAC(waiting).key]))


def _password_link(member: Member, address: str) -> str | None:
    return password_link(member) if member.is_active and member.email == address else None


def _forgotten_password_page(member: Member, address: str) -> str:
    return club_link(reverse("account_reset_password"))


def _no_link(member: Member, address: str) -> str:
    return ""


def _reports_page(member: Member, address: str) -> str | None:
    if member.is_active and member.is_staff and Report.objects.filter(closed_at=None).exists():
        return link_for_others(reverse("admin:accounts_report_changelist"))
    return None


@dataclass(frozen=True)
class Letter:
    subject: Words
    text: Words
    button: Words = ""
    link: LinkMaker = _no_link
    footer: Words = ""


NOT_YOU = _("If this was not you, ignore this email. Nothing changes.")
PASSWORD_CHANGED = Letter(
    _("Your password was changed"),
    _("If that was you, all is well. If not, choose a new password now."),
    _("Choose a new password"),
    _forgotten_password_page,
)
# Keyed by allauth's name, where it has one. Queued mail stores the key. Other modules may add.
LETTERS = {
    "email_confirmation": Letter(
        _("Confirm your address"),
        _("Confirm that this address is yours. The link works for three days."),
        _("Confirm your address"),
        _confirmation_link,
        NOT_YOU,
    ),
    "password_reset_key": Letter(
        _("Choose a new password"),
        _("You asked for a new password. The link works once, within three days."),
        _("Choose a new password"),
        _password_link,
        NOT_YOU,
    ),
    "account_already_exists": Letter(
        _("You already have an account"),
        _("Somebody tried to sign up with this address. Did you forget your password?"),
        _("Choose a new password"),
        _forgotten_password_page,
        NOT_YOU,
    ),
    "password_changed": PASSWORD_CHANGED,
    "password_reset": PASSWORD_CHANGED,
    "email_changed": Letter(
        _("Your address was changed"),
        _("Your account now has another address. If that was not you, tell the club’s staff."),
    ),
    "report_waiting": Letter(
        _("A report is waiting"),
        _("A member has sent a report to the club’s staff."),
        _("Read the reports"),
        _reports_page,
        _("You get this email because you are on the club’s staff."),
    ),
}


def write_mail(notice: Notice) -> EmailMultiAlternatives | None:
    """Renders the mail, or returns None if it is obsolete.

    It names no member, as anybody can have one sent to an address that is not theirs. Its link
    carries the destination, as it may be opened in another browser.
    """
    letter, address = LETTERS[notice.kind], notice.params["address"]
    link = letter.link(notice.member, address)
    if link is None:
        return None
    words = {
        "letter": letter,
        "link": link and with_next(link, notice.params["destination"]),
        "code": notice.params.get("code"),
        "club_name": club_settings().name,
    }
    with translation.override(notice.params["language"]):
        mail = ClubMail(
            f"{letter.subject} · {club_settings().name}",
            render_to_string("mail/account.txt", words),
            to=[address],
            headers=headers_for([notice]),
        )
        mail.attach_alternative(render_to_string("mail/account.html", words), "text/html")
    return mail
