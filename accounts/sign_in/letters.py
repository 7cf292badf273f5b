"""The account mail about signing in."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.links import club_link
from accounts.models import Member
from accounts.notices.account_letters import LETTERS, NOT_YOU, Letter
from accounts.sign_in import keys


def _sign_in_link(member: Member, address: str) -> str | None:
    if not member.is_active or member.email != address:
        return None
    return keys.link_of(keys.issue(member, keys.Source.MAIL))


def _devices_page(member: Member, address: str) -> str:
    return club_link(reverse("devices"))


LETTERS["login_code"] = Letter(
    _("Your sign-in code"),
    _("Type this code where you asked for it, or open the link. Each works once, for 15 minutes."),
    _("Sign in"),
    _sign_in_link,
    NOT_YOU,
)
LETTERS["staff_link"] = Letter(
    _("The staff made a sign-in link for you"),
    _("They will hand it to you. If you did not ask for one, look over your devices."),
    _("See your devices"),
    _devices_page,
)
LETTERS["passkey_added"] = Letter(
    _("A passkey was added to your account"),
    _("If that was you, all is well. If not, remove it and sign out your other devices."),
    _("See your devices"),
    _devices_page,
)
