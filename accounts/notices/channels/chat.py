"""A member's chat app: ntfy, Discord or Telegram."""

from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy

from accounts.models import ChatAddress, Member, Notice
from accounts.notices import attempts
from accounts.notices.attempts import DeliveryError
from accounts.notices.channels.apprise import NoAnswerError, deliver
from accounts.notices.channels.base import Channel, wait_out_quiet_hours
from accounts.notices.chat_addresses import read_address
from accounts.notices.kinds import TEST, Words, speaking_to, words_for
from accounts.notices.letters import through_sign_in


class Chat(Channel):
    name = "chat"
    label = pgettext_lazy("narrow column for a chat app", "App")

    def __init__(self) -> None:
        # A server that is down is waited for once in a run, not once for each notice.
        self.outages: dict[str, DeliveryError] = {}

    @classmethod
    def is_offered(cls, member: Member) -> bool:
        return cls.reaches(member)

    @classmethod
    def destinations(cls, member: Member) -> QuerySet[ChatAddress]:
        return ChatAddress.objects.filter(member=member)

    def send(self, notice: Notice) -> None:
        if wait_out_quiet_hours(notice) or not attempts.claim(notice):
            return
        try:
            self._post(notice, ChatAddress.objects.get(member=notice.member))
        except DeliveryError as error:
            # The member is watching a test, and can press the button again.
            final = error.final or notice.kind == TEST
            attempts.record_failure(notice, DeliveryError(str(error), final=final))
        else:
            attempts.record_sent(notice)

    def close(self) -> None:
        self.outages.clear()

    def _post(self, notice: Notice, stored: ChatAddress) -> None:
        try:
            url, origin = read_address(stored.app, stored.url)
        except ValidationError:
            why = "A member's ntfy server is not in CARDCLUB_CHAT_HOSTS."
            raise DeliveryError(why, final=True) from None
        if origin in self.outages:
            raise self.outages[origin]
        with speaking_to(notice.member):
            words = _test_words() if notice.kind == TEST else words_for(notice)
        # Apprise would take some hosts for topics at ntfy.sh.
        options = "?mode=private" if stored.app == "ntfy" else ""
        # Apprise then asks Telegram who has written to the bot, and fails if nobody has.
        seeks_chat = stored.app == "telegram" and url.count("/") == 2
        try:
            service = deliver(url + options, words.title, words.text, through_sign_in(notice.url))
        except NoAnswerError as error:
            if seeks_chat:
                error.final = True  # Only the member can put that right.
            else:
                self.outages[origin] = error
            raise
        if seeks_chat:
            # Telegram forgets that message within a day.
            unchanged = ChatAddress.objects.filter(pk=stored.pk, url=stored.url)
            unchanged.update(url=f"{url}/{service.targets[0][0]}")


def is_failing(address: ChatAddress) -> bool:
    """Whether the last message to it was given up, as happens once a webhook is deleted."""
    tried = Notice.objects.filter(
        member=address.member_id,
        channel=Chat.name,
        state__in=[Notice.State.SENT, Notice.State.FAILED],
        send_at__gte=address.created_at,
    )
    last = tried.order_by("send_at", "pk").last()
    return last is not None and last.state == Notice.State.FAILED and last.kind != TEST


def queue_test(member: Member) -> Notice:
    now = timezone.now()
    return member.notices.create(
        channel=Chat.name,
        kind=TEST,
        key=f"{TEST}:{uuid4().hex}",
        topic=TEST,
        url=reverse("notice-settings"),
        params={"urgent": True},
        send_at=now,
        next_try_at=now,
    )


def _test_words() -> Words:
    return Words(gettext("It works!"), [gettext("The club’s notices will reach you here.")], "")
