"""Absolute links, for use in mail or for sharing."""

from urllib.parse import urlencode

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from accounts.models import Member


def with_next(path: str, destination: str | None) -> str:
    return f"{path}?{urlencode({'next': destination})}" if destination else path


def club_link(path: str) -> str:
    """A link on the club's configured address. A request's Host header could be forged."""
    return f"{settings.CLUB_URL}{path}"


def password_link(member: Member) -> str:
    """Lets its holder choose the member's password, once, within three days."""
    parts = [user_pk_to_url_str(member), default_token_generator.make_token(member)]
    return club_link(reverse("account_reset_password_from_key", args=parts))
