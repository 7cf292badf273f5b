"""The club's own channel: public news, sent to the Apprise addresses that the operator names."""

import hashlib
import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.club import club_settings
from accounts.links import link_for_others
from accounts.models import ClubPost, Member
from accounts.notices import attempts, sending
from accounts.notices.attempts import DeliveryError
from accounts.notices.channels.apprise import deliver, service_at
from accounts.notices.channels.chat import ChatApp
from accounts.notices.channels.poster import Poster

State = ClubPost.State

NEWS_FOR = timedelta(days=1)
TOPIC_RESTS = timedelta(minutes=15)
PLACEHOLDER = re.compile(r"\{member \d+\}")


def post(
    key: str,
    write: Callable[[], tuple[str, str]],
    url: str,
    *,
    naming: Iterable[Member] = (),
    topic: str = "",
    send_at: datetime | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Queue a post in the caller's transaction, once for each `key`. It must hold nothing private.

    `write` gives the title and the text, both plain, and is called in the channel's language.
    It names a member by `placeholder`, and `naming` lists those members.
    `url` is a path at the club. A post is dropped if another of its `topic` has just gone out.
    Without a channel, this does nothing.
    """
    if not settings.CHANNEL_URLS:
        return
    with translation.override(settings.CHANNEL_LANGUAGE):
        title, text = map(str, write())
    params = {"title": title, "text": text, "members": [member.pk for member in naming]}
    send_at = send_at or timezone.now()
    posts = [
        ClubPost(
            target=target,
            key=key,
            topic=topic,
            url=url,
            params=params,
            send_at=send_at,
            next_try_at=send_at,
            expires_at=expires_at or send_at + NEWS_FOR,
        )
        for target in _targets()
    ]
    ClubPost.objects.bulk_create(posts, ignore_conflicts=True)


def placeholder(member: Member) -> str:
    """A token for the member's name, filled in on sending so that renames and deletions apply."""
    return f"{{member {member.pk}}}"


def waiting(key_prefix: str) -> QuerySet[ClubPost]:
    return ClubPost.objects.filter(key__startswith=key_prefix, state=State.WAITING)


def withdraw(key: str) -> None:
    """Drop a post where it has not gone out yet."""
    if settings.CHANNEL_URLS:
        ClubPost.objects.filter(key=key, state=State.WAITING).update(state=State.WITHDRAWN)


def send_due() -> None:
    # It shares the lock of members' chat apps, so that the two use only one of the worker's slots.
    sending.run(ClubPost.objects.all(), Poster, _send, lock=ChatApp.name)


def faults(*, with_test: bool) -> list[str]:
    """Each address's error, or "". A test is posted at once, bypassing the outbox."""
    found = []
    for url in settings.CHANNEL_URLS:
        try:
            service = _service_at(url)
            if with_test:
                deliver(service, f"A test from {club_settings().name}", "", link_for_others("/"))
            found.append("")
        except DeliveryError as error:
            found.append(str(error))
    return found


def _send(poster: Poster, due: ClubPost) -> None:
    now, url = timezone.now(), _targets().get(due.target)
    alike = ClubPost.objects.filter(target=due.target, topic=due.topic)
    named = Member.objects.filter(pk__in=due.params.get("members", []))
    if url is None or (due.topic and alike.filter(sent_at__gt=now - TOPIC_RESTS).exists()):
        attempts.close(due, State.SKIPPED)
    elif named and all(member.deleted_at for member in named):
        attempts.close(due, State.WITHDRAWN)
    elif due.expires_at and due.expires_at <= now:
        attempts.close(due, State.EXPIRED)
    elif attempts.claim(due):
        title, text = (_with_names(due.params[part], named) for part in ("title", "text"))
        try:
            poster.post(
                _service_at(url), title, text, link_for_others(due.url), address=url, server=url
            )
        except DeliveryError as error:
            which = settings.CHANNEL_URLS.index(url) + 1
            why = f"Address {which} of CARDCLUB_CHANNEL_URLS: {error}"
            attempts.record_failure(due, DeliveryError(why, final=error.final, wait=error.wait))
        else:
            attempts.record_sent(due)


def _with_names(text: str, members: Iterable[Member]) -> str:
    with translation.override(settings.CHANNEL_LANGUAGE):
        names = {placeholder(member): member.display_name for member in members}
    return PLACEHOLDER.sub(lambda found: names.get(found[0], found[0]), text)


def _service_at(url: str) -> Any:
    service = service_at(url)
    # Apprise would post to whoever has written to the bot.
    if service.service_name == "Telegram" and not service.targets:
        why = "The Telegram address names no chat. Write it as tgram://TOKEN/CHAT_ID."
        raise DeliveryError(why, final=True)
    return service


def _targets() -> dict[str, str]:
    """The addresses by their hashes, which are stored in their place."""
    return {hashlib.sha256(url.encode()).hexdigest()[:32]: url for url in settings.CHANNEL_URLS}
