"""Hands one plain message to Apprise, for members' chat apps and for the club's own channel."""

import logging
import re
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.utils.text import Truncator

from accounts.links import link_for_others
from accounts.notices.attempts import LONGEST_RETRY_AFTER, DeliveryError

# Discord takes 2,000 characters in all.
LONGEST_TITLE, LONGEST_TEXT = 200, 1200
# Each of Apprise's services has its own markup, and most read it even in "plain" text. No escape
# works in all of them, so these characters are replaced by look-alikes.
LOOK_ALIKES = str.maketrans("@<>[]*`~|\\#", "＠‹›()∗'∼¦∖＃")
# An underscore between two letters, as in a name, is not markup.
MARKING_UNDERSCORE = re.compile(r"(?<![^\W_])_|[_](?![^\W_])")
LINK_OR_ADDRESS = re.compile(
    r"""(
        (?: https?://[\w-] | \b[a-z0-9][a-z0-9.-]*\.[a-z]{2,}/ ) [^\s<>]*
        # Discord finds @everyone and @here even inside a word.
        | [^\W_][\w.+-]* (?<=[^\W_]) @ (?!everyone|here) [^\W_][\w-]* \. [^\W_]+
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Percent-encoding these leaves a link working: markup, and the first letter of a mass mention.
UNSAFE_IN_LINK = re.compile(r"[\[\]*`|\\]|(?<=@)(?=everyone|here|all|channel|room)[a-z]", re.I)
# Apprise gives a refusal's status only in its log. ntfy adds two digits of its own.
STATUS = re.compile(r"error=([3-5]\d\d\d{0,2})\.$")
NTFY_QUOTA_SPENT = "42908"


class NoAnswerError(DeliveryError):
    pass


class RateLimitError(DeliveryError):
    """The service has rate-limited this address. Its other addresses are not affected."""


class QuotaError(DeliveryError):
    WHY = "The club's daily quota at the ntfy server is used up."

    def __init__(self) -> None:
        super().__init__(self.WHY)


def harmless(text: str, longest: int) -> str:
    """The text on one line, without mentions or markup. Links and email addresses still work."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    parts = LINK_OR_ADDRESS.split(line)
    parts[::2] = [MARKING_UNDERSCORE.sub("ˍ", part.translate(LOOK_ALIKES)) for part in parts[::2]]
    parts[1::2] = [
        UNSAFE_IN_LINK.sub(lambda sign: f"%{ord(sign[0]):02X}", link) if "/" in link else link
        for link in parts[1::2]
    ]
    return Truncator("".join(parts)).chars(longest)


def service_at(url: str) -> Any:
    """Apprise's plugin for the address. Nothing is sent."""
    # Imported here, as it adds about 35 MB to a process.
    import apprise

    # Its warnings quote addresses and servers' answers.
    logging.getLogger("apprise").propagate = False
    asset = apprise.AppriseAsset(
        app_id="Card Club",
        app_url=link_for_others(""),
        http_redirects=False,
        interpret_emojis=False,
        image_url_mask="",
        image_url_logo="",
    )
    service: Any = apprise.Apprise.instantiate(url, asset=asset)
    if service is None:
        raise DeliveryError("Apprise does not understand the address.", final=True)
    service.socket_connect_timeout = service.socket_read_timeout = settings.CHAT_TIMEOUT
    # Discord's own links say thread_id. Apprise ignores that, and would post outside the thread.
    thread = parse_qs(url.partition("?")[2]).get("thread_id")
    if thread and service.service_name == "Discord":
        service.thread_id = thread[0]
    return service


def deliver(service: Any, title: str, text: str, link: str) -> None:
    """Sends one message. A DeliveryError holds neither the address nor the server's response."""
    import apprise

    if link and getattr(service, "click", "") is None:
        service.click = link  # What a tap on ntfy's notification opens.
    waits = _forbid_waiting(service)
    sender = apprise.Apprise(asset=service.asset)
    sender.add(service)
    with sender.notify(
        title=harmless(title, LONGEST_TITLE),
        body=f"{harmless(text, LONGEST_TEXT)}\n{link}".strip(),
        body_format=apprise.NotifyFormat.TEXT,
        timeout=3 * settings.CHAT_TIMEOUT,
    ) as result:
        if result:
            return
        found = filter(None, (STATUS.search(entry.message) for entry in result.logs()))
        code = next((each[1] for each in found), None)
    if waits:
        wait = timedelta(seconds=min(waits[0], LONGEST_RETRY_AFTER.total_seconds()))
        raise RateLimitError(f"{service.service_name} answered 429.", wait=wait)
    if code is None:
        raise NoAnswerError(f"{service.service_name} did not take the message.")
    if code == NTFY_QUOTA_SPENT:
        raise QuotaError
    status = int(code[:3])
    final = status < 500 and status not in (408, 429)
    raise DeliveryError(f"{service.service_name} answered {status}.", final=final)


def _forbid_waiting(service: Any) -> list[float]:
    """Make the plugin fail where it would wait out a rate limit. The list collects the seconds.

    Some plugins, Discord's among them, sleep through Retry-After and then post again. They do it
    in a shared thread that no timeout stops, by which time the outbox has retried too.
    """
    waits: list[float] = []
    keep_pace = service.throttle

    def throttle(last_io: object = None, wait: float | None = None) -> None:
        if wait:
            waits.append(wait)
            raise RateLimitError("Apprise catches this, and reports a failure.")
        keep_pace(last_io)

    service.throttle = throttle
    return waits
