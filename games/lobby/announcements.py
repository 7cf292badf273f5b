"""The announcement that staff pin in the lobby."""

from datetime import timedelta
from typing import Final, Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import ClubPost, Member, Notice
from accounts.notices import club_channel, outbox
from accounts.notices.kinds import Words, notice_kind
from accounts.text import one_line
from games.engine import broadcast
from games.lobby import club_news
from games.models import Announcement
from games.refusals import Refusal
from games.wording.markdown import as_plain

LONGEST = 1000
KIND = "announcement"
SAME_END: Final = "same"


@notice_kind(KIND, _("The staff announce something"), news=True)
def _words(notice: Notice) -> Words:
    return Words(_title(), [notice.params["text"]], link=gettext("Go to the lobby"))


@transaction.atomic
def pin(
    text: str,
    *,
    days: int | Literal["same"] | None = SAME_END,
    notify: bool = False,
    post: bool = False,
) -> None:
    """Pins an announcement in place of any earlier one.

    `days` is how long it stays: None for no end, and by default until the earlier one's end.
    `notify` sends it to the members, and `post` to the club's channel.
    """
    text = "\n".join(map(one_line, text.strip().splitlines()))
    if not as_plain(text):
        raise Refusal("empty_chat")
    if len(text) > LONGEST:
        raise Refusal("long_chat", most=LONGEST)
    now = timezone.now()
    if days == SAME_END:
        pinned = club_news.announcement()
        ends_at = pinned.ends_at if pinned else None
    else:
        ends_at = now + timedelta(days=days) if days else None
    Announcement.objects.update_or_create(
        pk=1, defaults={"text": text, "pinned_at": now, "ends_at": ends_at}
    )
    key, params = f"{KIND}:{now.timestamp()}", {"text": as_plain(text)}
    unsent = Notice.objects.filter(kind=KIND, state=Notice.State.WAITING)
    if notify:
        unsent.update(state=Notice.State.WITHDRAWN)
        members = Member.objects.joined().filter(is_active=True, is_guest=False, is_demo=False)
        for pk in members.values_list("pk", flat=True):
            outbox.queue(
                pk, KIND, key=f"{key}:{pk}", topic=KIND, url="/", params=params, expires_at=ends_at
            )
    else:
        # A correction reaches those who have not been told yet.
        unsent.update(params=params, expires_at=ends_at)
    unposted = club_channel.waiting(f"{KIND}:")
    if post:
        unposted.update(state=ClubPost.State.WITHDRAWN)
        club_channel.post(key, lambda: (_title(), params["text"]), "/")
    else:
        for each in unposted:
            unposted.filter(pk=each.pk).update(params=each.params | params)
    _tell_lobbies()


@transaction.atomic
def unpin() -> None:
    Announcement.objects.all().delete()
    unsent = Notice.objects.filter(kind=KIND, state=Notice.State.WAITING)
    unsent.update(state=Notice.State.WITHDRAWN)
    club_channel.waiting(f"{KIND}:").update(state=ClubPost.State.WITHDRAWN)
    _tell_lobbies()


def _title() -> str:
    return gettext("News from the club")


def _tell_lobbies() -> None:
    transaction.on_commit(lambda: broadcast.announce({"lobby": True}))
