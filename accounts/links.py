"""Absolute links, for use in mail or for sharing."""

from typing import TYPE_CHECKING
from urllib.parse import urlencode

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from accounts.models import Member

if TYPE_CHECKING:
    from cardclub.hosting.reach import Reach


def with_next(path: str, destination: str | None) -> str:
    return f"{path}?{urlencode({'next': destination})}" if destination else path


def club_reach() -> "Reach":
    """The club's address and who can get to it. It makes no query."""
    return settings.REACH.now(settings.CLUB_URL)


def club_link(path: str) -> str:
    """A link on the club's configured address. A request's Host header could be forged."""
    return f"{club_reach().url}{path}"


def link_for_others(path: str) -> str:
    """A link to send to other devices, or "" while none of them could open it."""
    return club_link(path) if club_reach().links_work else ""


def password_link(member: Member) -> str:
    """A link that lets its holder choose the member's password, once, within three days."""
    parts = [user_pk_to_url_str(member), default_token_generator.make_token(member)]
    return club_link(reverse("account_reset_password_from_key", args=parts))
