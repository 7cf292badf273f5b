"""The chat addresses that members may give.

Apprise posts wherever it is told, and has options that fetch, forward and run things. So a
member's text never reaches it: the address is written anew from the parts recognised here.
"""

import re
import secrets
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

APPS = {"ntfy": "ntfy", "discord": "Discord", "telegram": "Telegram"}

NTFY_CLOUD = "https://ntfy.sh"
NTFY = re.compile(
    r"(?:(?P<scheme>https?|ntfys?)://)?"
    r"(?:(?P<login>[\w.~%-]+(?::[\w.~%-]+)?@)?(?P<host>[a-z0-9.-]+)(?P<port>:\d{1,5})?/)?"
    r"(?P<topic>[\w-]{1,64})/?",
    re.ASCII | re.IGNORECASE,
)
DISCORD = re.compile(
    r"(?:(?:https://)?(?:canary\.|ptb\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/|discord://)"
    r"(?P<webhook>\d{5,25}/[\w-]{20,100})/?(?:\?(?P<options>.*))?",
    re.ASCII | re.IGNORECASE,
)
DISCORD_OPTION = re.compile(r"thread_id=(?P<thread>\d{1,25})|wait=\w+|", re.ASCII)
# Found anywhere in the text, as people paste the whole of BotFather's message. Its next line
# begins with "Keep", and a browser may drop the line break.
TELEGRAM = re.compile(r"(?<!\d)(\d{5,16}:[\w-]{30,60}?)(?=Keep|[^\w-]|$)(/-?\d{1,20})?", re.ASCII)
TOPIC_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


class AppriseAddress(NamedTuple):
    url: str
    """The Apprise URL, which is a secret."""
    origin: str


def new_topic() -> str:
    """Whoever knows an ntfy topic can read it, so it must be too long to guess."""
    return "club-" + "".join(secrets.choice(TOPIC_LETTERS) for _ in range(12))


def read_address(app: str, text: str) -> AppriseAddress:
    """Parses an address as its app shows it, or as it was stored. Raises ValidationError."""
    text = text.strip()
    if app == "ntfy":
        return _ntfy(text)
    if app == "discord":
        return _discord(text)
    if found := TELEGRAM.search(text):
        return AppriseAddress(f"tgram://{found[0]}", "https://api.telegram.org")
    raise ValidationError(
        gettext("That is not a bot’s token. It is a number, a colon and a long row of letters.")
    )


def _discord(text: str) -> AppriseAddress:
    found = DISCORD.fullmatch(text)
    if not found:
        raise ValidationError(
            gettext("That is not a webhook’s link. It begins with %(start)s")
            % {"start": "https://discord.com/api/webhooks/"}
        )
    thread = ""
    for option in map(DISCORD_OPTION.fullmatch, (found["options"] or "").split("&")):
        if not option:
            raise ValidationError(
                gettext(
                    "Remove the question mark and what follows it. Only thread_id and a number "
                    "may stand there."
                )
            )
        if option["thread"]:
            thread = f"?thread_id={option['thread']}"
    return AppriseAddress(f"discord://{found['webhook']}{thread}", "https://discord.com")


def _ntfy(text: str) -> AppriseAddress:
    found = NTFY.fullmatch(text)
    if not found:
        raise ValidationError(
            gettext("A topic is one word of at most 64 letters from A to Z, digits, - and _.")
        )
    plain = found["host"] and (found["scheme"] or "").lower() in ("http", "ntfy")
    host = (found["host"] or "ntfy.sh").lower() + (found["port"] or "")
    if host == "ntfy.sh" or not plain:
        host, plain = host.removesuffix(":443"), False
    origin = f"{'http' if plain else 'https'}://{host}"
    if origin != NTFY_CLOUD and origin not in settings.CHAT_HOSTS:
        raise ValidationError(
            gettext("The club does not send to that server. Use ntfy.sh, or ask the club’s staff.")
        )
    url = f"{'ntfy' if plain else 'ntfys'}://{found['login'] or ''}{host}/{found['topic']}"
    return AppriseAddress(url, origin)
