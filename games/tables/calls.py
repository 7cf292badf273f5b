"""The link to a family's own call, which a table or a tournament can carry."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from games.access.caller import Caller
from games.engine.change import Change
from games.engine.saving import change_table
from games.engine.table import Table
from games.models.match import LONGEST_CALL_URL
from games.refusals import Refusal

_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
_is_web_address = URLValidator(["http", "https"])


def checked_call_url(typed: str) -> str:
    """The web address that was meant, or "" for none. Raises Refusal.

    The scheme may be left out, and the address may stand in a pasted invitation.
    """
    if not (typed := typed.strip()):
        return ""
    found = _ADDRESS.search(typed)
    scheme, rest = (found[0] if found else f"https://{typed}").split("://", 1)
    url = f"{scheme.lower()}://{rest}".rstrip(".,!)")
    refusal = Refusal("bad_call_url", most=LONGEST_CALL_URL)
    try:
        _is_web_address(url)
    except ValidationError:
        raise refusal from None
    # What stands before an @ can pass for the host. It is also how an email address would get in.
    if len(url) > LONGEST_CALL_URL or "@" in urlsplit(url).netloc or not url.isprintable():
        raise refusal
    return url


class CallField(forms.CharField):
    def __init__(self, **given: Any) -> None:
        # Not type="url", with which a browser refuses an address that has no scheme.
        typing = {"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}
        usual: dict[str, Any] = {
            "label": _("Link to your call"),
            "help_text": _("Paste it from your video call. Only those who play see it."),
            "required": False,
            "widget": forms.TextInput(typing),
        }
        super().__init__(**usual | given)

    def to_python(self, value: Any) -> str:
        try:
            return checked_call_url(super().to_python(value) or "")
        except Refusal as refusal:
            raise ValidationError(refusal.detail, refusal.code) from None


class CallForm(forms.Form):
    call_url = CallField()


def set_call(match_id: str, host: Member, typed: str) -> Table:
    url = checked_call_url(typed)

    def act(change: Change) -> None:
        change.table.seated(host.pk)
        if change.table.host_id != host.pk:
            raise Refusal("not_host")
        change.set(call_url=url)

    return change_table(match_id, act, Caller.of(host))
