"""A member's choice of notices, their chat app, and a browser's push subscription."""

from collections.abc import Iterable
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.notices import outbox
from accounts.notices.channels import CHANNELS
from accounts.notices.channels.mail import Mail
from accounts.notices.channels.push import Push
from accounts.notices.chat_addresses import read_address
from accounts.notices.devices import known_origin
from accounts.notices.kinds import EVERY_KIND, NoticeKind, choice_name, kinds_for, wants

AUTH_BYTES = 16
POINT_BYTES = 65
EVERYTHING, OWN = "everything", "own"


class ChoicesForm(forms.Form):
    """Three levels, and one box for each kind and channel that can work.

    Only the boxes are stored. A level is a name for one way of ticking them.
    """

    level = forms.CharField(required=False)
    daily_digest = forms.BooleanField(required=False)

    def __init__(self, member: Member, data: Any = None, *, push_works: bool) -> None:
        super().__init__(data, initial={"daily_digest": member.daily_digest})
        self.member, self.kinds = member, kinds_for(member)
        self.channels = {
            name: channel.label
            for name, channel in CHANNELS.items()
            if (channel is Push and push_works) or channel.is_offered(member)
        }
        for channel in self.channels:
            for kind in self.kinds:
                self.fields[choice_name(channel, kind.name)] = forms.BooleanField(
                    required=False, initial=wants(member, channel, kind.name)
                )
        self.levels = {
            EVERYTHING: {kind.name for kind in self.kinds},
            "needed": {kind.name for kind in self.kinds if not kind.news},
            "nothing": set(),
        }
        self.stored_level = self._level_of(self.channels)

    def rows(self) -> list[tuple[NoticeKind, list[tuple[str, forms.BoundField]]]]:
        return [
            (kind, [(channel, self[choice_name(channel, kind.name)]) for channel in self.channels])
            for kind in self.kinds
        ]

    def save(self) -> None:
        muted = set(self.member.muted_notices)
        for channel, wanted in self._wanted().items():
            boxes = {choice_name(channel, kind.name) for kind in self.kinds}
            unticked = boxes - {choice_name(channel, kind) for kind in wanted}
            everything = {choice_name(channel, EVERY_KIND)}
            muted = muted - boxes - everything | (unticked if wanted else everything)
        self.member.muted_notices = sorted(muted)
        if Mail.name in self.channels:
            self.member.daily_digest = self.cleaned_data["daily_digest"]
        self.member.save(update_fields=["muted_notices", "daily_digest"])
        outbox.reconsider(self.member.pk)

    def _wanted(self) -> dict[str, set[str]]:
        """The kinds to send, for each channel that this form changes."""
        chosen = self.cleaned_data
        if chosen["level"] in self.levels and chosen["level"] != self.stored_level:
            # A channel that the page did not show follows too, unless it has choices of its own.
            following = {EVERYTHING, self.stored_level} - {OWN}
            return {
                channel: self.levels[chosen["level"]]
                for channel in CHANNELS
                if channel in self.channels or self._level_of([channel]) in following
            }
        return {
            channel: {kind.name for kind in self.kinds if chosen[choice_name(channel, kind.name)]}
            for channel in self.channels
        }

    def _level_of(self, channels: Iterable[str]) -> str:
        stored = [
            {kind.name for kind in self.kinds if wants(self.member, channel, kind.name)}
            for channel in channels
        ]
        fits = (name for name, kinds in self.levels.items() if all(on == kinds for on in stored))
        return next(fits, OWN)


class ChatAddressForm(forms.Form):
    LABELS = {"ntfy": _("Topic"), "discord": _("Webhook URL"), "telegram": _("Token")}

    address = forms.CharField(
        max_length=2000,
        help_text=_("Keep it to yourself, like a password. The club will not show it again."),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )

    def __init__(self, app: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.app = app
        self.fields["address"].label = self.LABELS[app]

    def clean_address(self) -> str:
        return read_address(self.app, self.cleaned_data["address"]).url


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
