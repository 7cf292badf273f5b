"""The emails about an account itself. They go at once, as somebody is waiting for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.links import club_link

# Lazy translations, which become text when the mail is written.
Words = Any


@dataclass(frozen=True)
class Letter:
    subject: Words
    text: Words
    button: Words
    footer: Words
    link_key: str = "password_reset_url"


NOT_YOU = _("If this was not you, ignore this email. Nothing changes.")
CONFIRM = Letter(
    _("Confirm your address"),
    _("Confirm that this address is yours. The link works for three days."),
    _("Confirm your address"),
    NOT_YOU,
    "activate_url",
)
PASSWORD_CHANGED = Letter(
    _("Your password was changed"),
    _("If that was you, all is well. If not, choose a new password now."),
    _("Choose a new password"),
    "",
)
# By the names that allauth gives them.
LETTERS = {
    "email_confirmation_signup": CONFIRM,
    "email_confirmation": CONFIRM,
    "password_reset_key": Letter(
        _("Choose a new password"),
        _("You asked for a new password. The link works once, within three days."),
        _("Choose a new password"),
        NOT_YOU,
    ),
    "account_already_exists": Letter(
        _("You already have an account"),
        _("Somebody tried to sign up with this address. Did you forget your password?"),
        _("Choose a new password"),
        NOT_YOU,
    ),
    "password_changed": PASSWORD_CHANGED,
    "password_reset": PASSWORD_CHANGED,
    "email_changed": Letter(
        _("Your address was changed"),
        _("Your account now has another address. If that was not you, tell the club’s staff."),
        "",
        "",
    ),
}


def account_mail(kind: str, address: str, context: Mapping[str, Any]) -> EmailMultiAlternatives:
    """No member's name is in it: anybody can have one sent to an address that is not theirs."""
    letter = LETTERS[kind]
    link = context.get(letter.link_key) or club_link(reverse("account_reset_password"))
    words = {"letter": letter, "link": link, "club_name": settings.CLUB_NAME}
    subject = " ".join(f"{letter.subject} · {settings.CLUB_NAME}".split())
    mail = EmailMultiAlternatives(
        subject, render_to_string("mail/account.txt", words), to=[address]
    )
    # Without a mail server it is printed in the terminal, where HTML would bury the link.
    if settings.SENDS_MAIL:
        mail.attach_alternative(render_to_string("mail/account.html", words), "text/html")
    return mail
