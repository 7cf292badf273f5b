"""A member's chat app: ntfy, Discord or Telegram."""

from dataclasses import replace
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext, pgettext_lazy

from accounts.models import ChatAddress, Member, Notice
from accounts.notices import attempts
from accounts.notices.attempts import DeliveryError
from accounts.notices.channels.apprise import NoAnswerError, service_at
from accounts.notices.channels.base import Channel, wait_out_quiet_hours
from accounts.notices.channels.poster import Poster
from accounts.notices.chat_addresses import read_address
from accounts.notices.deadlines import waiting_turns
from accounts.notices.kinds import QUOTA_SHORT, REMINDER, TEST, TURN, Words, speaking_to, words_for
from accounts.notices.letters import through_sign_in


class ChatApp(Channel):
    name = "chat"
    label = pgettext_lazy("narrow column for a chat app", "App")

    def __init__(self) -> None:
        self.poster = Poster()

    @classmethod
    def destinations(cls, member: Member) -> QuerySet[ChatAddress]:
        return ChatAddress.objects.filter(member=member)

    def send(self, notice: Notice) -> None:
        if wait_out_quiet_hours(notice):
            return
        if notice.kind == TURN and notice.member.turn_posted_at:
            attempts.close(notice, Notice.State.BUNDLED)
            return
        if not attempts.claim(notice):
            return
        try:
            self._post(notice, ChatAddress.objects.get(member=notice.member))
        except DeliveryError as error:
            # The member is watching a test, and can press the button again.
            final = error.final or notice.kind == TEST
            attempts.record_failure(notice, DeliveryError(str(error), final=final, wait=error.wait))
            return
        attempts.record_sent(notice)
        if notice.kind == TURN:
            Member.objects.filter(pk=notice.member_id).update(turn_posted_at=timezone.now())

    def close(self) -> None:
        self.poster.close()

    def _post(self, notice: Notice, stored: ChatAddress) -> None:
        try:
            url, origin = read_address(stored.app, stored.url)
        except ValidationError:
            why = "A member's ntfy server is not in CARDCLUB_CHAT_HOSTS."
            raise DeliveryError(why, final=True) from None
        with speaking_to(notice.member):
            words = _words(notice)
        # Apprise would take some hosts for topics at ntfy.sh.
        options = "?mode=private" if stored.app == "ntfy" else ""
        # Apprise then asks Telegram who has written to the bot, and fails if nobody has.
        seeks_chat = stored.app == "telegram" and url.count("/") == 2
        service = service_at(url + options)
        try:
            self.poster.post(
                service,
                words.title,
                words.text,
                through_sign_in(notice.url),
                address=url,
                server=url if seeks_chat else origin,
                from_reserve=notice.kind in (REMINDER, QUOTA_SHORT),
            )
        except NoAnswerError as error:
            if seeks_chat:
                error.final = True  # Only the member can put that right.
            raise
        if seeks_chat:
            # Telegram forgets that message within a day.
            unchanged = ChatAddress.objects.filter(pk=stored.pk, url=stored.url)
            unchanged.update(url=f"{url}/{service.targets[0][0]}")


def is_failing(address: ChatAddress) -> bool:
    """Whether the last message to the address failed for good, as when a webhook is deleted."""
    tried = Notice.objects.filter(
        member=address.member_id,
        channel=ChatApp.name,
        state__in=[Notice.State.SENT, Notice.State.FAILED],
        send_at__gte=address.created_at,
    )
    last = tried.order_by("send_at", "pk").last()
    return last is not None and last.state == Notice.State.FAILED and last.kind != TEST


def queue_test(member: Member) -> Notice:
    now = timezone.now()
    return member.notices.create(
        channel=ChatApp.name,
        kind=TEST,
        key=f"{TEST}:{uuid4().hex}",
        topic=TEST,
        url=reverse("notice-settings"),
        params={"urgent": True},
        send_at=now,
        next_try_at=now,
    )


def _words(notice: Notice) -> Words:
    if notice.kind == TEST:
        return Words(gettext("It works!"), [gettext("The club’s notices will reach you here.")], "")
    words = words_for(notice)
    # No other turn notice is sent until the member visits, so this one counts the other turns.
    turns = waiting_turns(notice.member) if notice.kind == TURN else []
    if count := sum(turn.topic != notice.topic for turn in turns):
        others = ngettext(
            "%(count)d other match waits for you too.",
            "%(count)d other matches wait for you too.",
            count,
        )
        return replace(words, sentences=[*words.sentences, others % {"count": count}])
    return words
