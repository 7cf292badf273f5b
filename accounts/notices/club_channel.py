"""The club's own channel: public news, sent to the Apprise addresses that the operator names."""

import hashlib
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone, translation

from accounts.club import club_settings
from accounts.links import club_link
from accounts.models import ClubPost
from accounts.notices import attempts
from accounts.notices.attempts import DeliveryError
from accounts.notices.channels.apprise import NoAnswerError, deliver
from accounts.notices.sending import RUN_SECONDS
from accounts.single_flight import single_flight

State = ClubPost.State

NEWS_FOR = timedelta(days=1)
TOPIC_RESTS = timedelta(minutes=15)


def post(
    key: str,
    write: Callable[[], tuple[str, str]],
    url: str,
    *,
    topic: str = "",
    send_at: datetime | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Queue a post in the caller's transaction, once for each `key`. It must hold nothing private.

    `write` gives the title and the text, both plain, and is called in the channel's language.
    `url` is a path at the club. A post is dropped if another of its `topic` has just gone out.
    Without a channel, this does nothing.
    """
    if not settings.CHANNEL_URLS:
        return
    with translation.override(settings.CHANNEL_LANGUAGE):
        title, text = map(str, write())
    send_at = send_at or timezone.now()
    posts = [
        ClubPost(
            target=target,
            key=key,
            topic=topic,
            url=url,
            params={"title": title, "text": text},
            send_at=send_at,
            next_try_at=send_at,
            expires_at=expires_at or send_at + NEWS_FOR,
        )
        for target in _targets()
    ]
    ClubPost.objects.bulk_create(posts, ignore_conflicts=True)


def withdraw(key: str) -> None:
    """Drop a post where it has not gone out yet."""
    if settings.CHANNEL_URLS:
        ClubPost.objects.filter(key=key, state=State.WAITING).update(state=State.WITHDRAWN)


def send_due() -> None:
    due = ClubPost.objects.filter(state=State.WAITING, next_try_at__lte=timezone.now())
    if not due.exists():
        return
    ends = time.monotonic() + RUN_SECONDS
    # The lock of members' chat apps, so that the two take one of the worker's slots between them.
    with single_flight("notices:chat") as alone:
        silent: list[str] = []
        while alone and time.monotonic() < ends:
            waiting = due.exclude(target__in=silent).order_by("attempts", "send_at", "pk").first()
            if waiting is None:
                return
            if isinstance(_send(waiting), NoAnswerError):
                silent.append(waiting.target)


def send_test() -> list[str]:
    """Post to every address at once, past the outbox. Gives each one's fault, or ""."""
    faults = []
    for url in settings.CHANNEL_URLS:
        try:
            deliver(url, f"A test from {club_settings().name}", "", club_link("/"))
            faults.append("")
        except DeliveryError as error:
            faults.append(str(error))
    return faults


def _send(waiting: ClubPost) -> DeliveryError | None:
    now, url = timezone.now(), _targets().get(waiting.target)
    alike = ClubPost.objects.filter(target=waiting.target, topic=waiting.topic)
    if url is None or (waiting.topic and alike.filter(sent_at__gt=now - TOPIC_RESTS).exists()):
        attempts.close(waiting, State.SKIPPED)
    elif waiting.expires_at and waiting.expires_at <= now:
        attempts.close(waiting, State.EXPIRED)
    elif attempts.claim(waiting):
        try:
            deliver(url, waiting.params["title"], waiting.params["text"], club_link(waiting.url))
        except DeliveryError as error:
            which = settings.CHANNEL_URLS.index(url) + 1
            why = f"Address {which} of CARDCLUB_CHANNEL_URLS: {error}"
            attempts.record_failure(waiting, DeliveryError(why, final=error.final))
            return error
        attempts.record_sent(waiting)
    return None


def _targets() -> dict[str, str]:
    """The addresses by their hashes, which are stored in their place."""
    return {hashlib.sha256(url.encode()).hexdigest()[:32]: url for url in settings.CHANNEL_URLS}
