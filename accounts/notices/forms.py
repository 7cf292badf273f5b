"""A member's choice of notices, and a browser's push subscription."""

from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext

from accounts.models import Member
from accounts.notices import outbox
from accounts.notices.choices import choice_name
from accounts.notices.devices import known_origin
from accounts.notices.kinds import Channel, Kind

AUTH_BYTES = 16
POINT_BYTES = 65


class ChoicesForm(forms.Form):
    """One box for each kind and channel that the club has."""

    daily_digest = forms.BooleanField(required=False)

    def __init__(self, member: Member, channels: list[Channel], data: Any = None) -> None:
        super().__init__(data, initial={"daily_digest": member.daily_digest})
        self.member, self.channels = member, channels
        self.boxes = [choice_name(channel, kind) for channel in channels for kind in Kind]
        for name in self.boxes:
            self.fields[name] = forms.BooleanField(
                required=False, initial=name not in member.muted_notices
            )

    def rows(self) -> list[tuple[Kind, list[tuple[Channel, forms.BoundField]]]]:
        return [
            (kind, [(channel, self[choice_name(channel, kind)]) for channel in self.channels])
            for kind in Kind
        ]

    def save(self) -> None:
        # Choices that the page did not show stay as they were.
        unshown = {name for name in self.member.muted_notices if name not in self.boxes}
        unticked = {name for name in self.boxes if not self.cleaned_data[name]}
        self.member.muted_notices = sorted(unshown | unticked)
        if Channel.MAIL in self.channels:
            self.member.daily_digest = self.cleaned_data["daily_digest"]
        self.member.save(update_fields=["muted_notices", "daily_digest"])
        outbox.reconsider(self.member.pk)


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not known_origin(endpoint):
            raise forms.ValidationError(
                gettext("This browser uses a push service that the club does not know.")
            )
        return endpoint

    def clean_p256dh(self) -> str:
        point = self._key("p256dh", POINT_BYTES)
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
        except ValueError:
            raise _bad_key() from None
        return urlsafe_base64_encode(point)

    def clean_auth(self) -> str:
        return urlsafe_base64_encode(self._key("auth", AUTH_BYTES))

    def _key(self, name: str, length: int) -> bytes:
        try:
            key = urlsafe_base64_decode(self.cleaned_data[name])
        except ValueError:
            raise _bad_key() from None
        if len(key) != length:
            raise _bad_key()
        return key


def _bad_key() -> forms.ValidationError:
    return forms.ValidationError(gettext("This browser sent a push key that is not valid."))
