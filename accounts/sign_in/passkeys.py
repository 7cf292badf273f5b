"""Passkeys, stored and checked by allauth. They sign in, and are never a second factor."""

import hashlib
import ipaddress
from typing import Any
from urllib.parse import urlsplit

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _

from accounts.club import club_settings
from accounts.models import Member

MOST_PASSKEYS = 10
NOT_ACCEPTED = _("The club did not accept that passkey. It may have been removed.")


class PasskeyAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {"incorrect_code": NOT_ACCEPTED}

    def get_public_key_credential_rp_entity(self) -> Any:
        return super().get_public_key_credential_rp_entity() | {"name": club_settings().name}

    def get_public_key_credential_user_entity(self, user: Member) -> Any:
        names = {"name": user.name, "display_name": user.name}
        return super().get_public_key_credential_user_entity(user) | names


def passkeys_of(member: Member) -> QuerySet[Any]:
    own: QuerySet[Any] = Authenticator.objects.filter(user=member, type="webauthn")
    return own.order_by("pk")


def has_passkey_at(member: Member, url: str) -> bool:
    """A passkey works only at the host name where it was made, and holds a hash of that name."""
    host = hashlib.sha256((urlsplit(url).hostname or "").encode()).digest()
    return any(each.wrap().authenticator_data.rp_id_hash == host for each in passkeys_of(member))


def work_here(request: HttpRequest) -> bool:
    """Whether browsers allow passkeys here: over https or on localhost, never at an IP address."""
    host, _port = split_domain_port(request.get_host())
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or host == "localhost"
    return False
