"""Hands one plain message to Apprise, for members' chat apps and for the club's own channel."""

import logging
import re
from typing import Any

from django.conf import settings
from django.utils.text import Truncator

from accounts.notices.attempts import DeliveryError

# Discord takes 2,000 characters in all.
LONGEST_TITLE, LONGEST_TEXT = 200, 1200
# Each of Apprise's services has its own markup, and most read it even in "plain" text. No escape
# works in all of them, so these signs give way to look-alikes.
LOOK_ALIKES = str.maketrans("@<>[]*`~|\\#", "＠‹›()∗'∼¦∖＃")
# One between two letters, as in a name, means nothing.
MARKING_UNDERSCORE = re.compile(r"(?<![^\W_])_|[_](?![^\W_])")
# Apprise gives a refusal's status only in its log. ntfy adds two digits of its own.
STATUS = re.compile(r"error=([3-5]\d\d)\d{0,2}\.$")


class NoAnswerError(DeliveryError):
    pass


def harmless(text: str, longest: int) -> str:
    """One line that mentions nobody and holds no markup."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return MARKING_UNDERSCORE.sub("ˍ", Truncator(line).chars(longest).translate(LOOK_ALIKES))


def deliver(url: str, title: str, text: str, link: str) -> Any:
    """Returns Apprise's service. The errors hold neither the address nor the server's words."""
    # Imported here, as it adds about 35 MB to a process.
    import apprise

    # Its warnings quote addresses and servers' answers.
    logging.getLogger("apprise").propagate = False
    asset = apprise.AppriseAsset(
        app_id="Card Club",
        app_url=settings.CLUB_URL,
        http_redirects=False,
        interpret_emojis=False,
        image_url_mask="",
        image_url_logo="",
    )
    service: Any = apprise.Apprise.instantiate(url, asset=asset)
    if service is None:
        raise DeliveryError("Apprise does not understand the address.", final=True)
    service.socket_connect_timeout = service.socket_read_timeout = settings.CHAT_TIMEOUT
    if getattr(service, "click", "") is None:
        service.click = link  # What a tap on ntfy's notification opens.
    sender = apprise.Apprise(asset=asset)
    sender.add(service)
    with sender.notify(
        title=harmless(title, LONGEST_TITLE),
        body=f"{harmless(text, LONGEST_TEXT)}\n{link}".strip(),
        body_format=apprise.NotifyFormat.TEXT,
        timeout=3 * settings.CHAT_TIMEOUT,
    ) as result:
        if result:
            return service
        found = filter(None, (STATUS.search(entry.message) for entry in result.logs()))
        status = next((int(each[1]) for each in found), None)
    if status is None:
        raise NoAnswerError(f"{service.service_name} did not take the message.")
    final = status < 500 and status not in (408, 429)
    raise DeliveryError(f"{service.service_name} answered {status}.", final=final)
