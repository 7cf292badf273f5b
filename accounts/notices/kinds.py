"""The kinds of notice. Any app declares its own with `notice_kind`, and members can mute each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils import timezone, translation
from django.utils.functional import Promise

from accounts.models import Member, Notice

# The two kinds that the channels treat specially. The games declare them.
TURN, REMINDER = "your_turn", "reminder"
# Tells the staff that ntfy's quota has run short, so it may use the reserve as a reminder does.
QUOTA_SHORT = "chat_quota"
# What the test button of a chat app sends.
TEST = "test"
# A wildcard: muting it mutes every kind, including those added later.
EVERY_KIND = "*"


@dataclass(frozen=True)
class Words:
    """A notice's wording, in plain text. Each channel escapes it in its own way."""

    title: str
    sentences: list[str]
    link: str
    """The label of the link to the notice's `url`."""

    @property
    def text(self) -> str:
        return " ".join(sentence for sentence in self.sentences if sentence)


Writer = Callable[[Notice], Words]


@dataclass(frozen=True)
class NoticeKind:
    name: str
    label: Promise
    """Its row on the settings page."""
    write: Writer
    staff_only: bool
    news: bool
    """It asks nothing of the member, so "Only what needs me" turns it off."""


KINDS: dict[str, NoticeKind] = {}


def notice_kind(
    name: str, label: Promise, *, staff_only: bool = False, news: bool = False
) -> Callable[[Writer], Writer]:
    """Declare a kind, by decorating the function that words it from `notice.params`.

    The name is stored in notices and in members' choices, so it must never change.
    """

    def declare(write: Writer) -> Writer:
        if name in KINDS:
            raise ValueError(f"The notice kind {name!r} is declared twice.")
        KINDS[name] = NoticeKind(str(name), label, write, staff_only, news)
        return write

    return declare


def kinds_for(member: Member) -> list[NoticeKind]:
    return [kind for kind in KINDS.values() if member.is_staff or not kind.staff_only]


def words_for(notice: Notice) -> Words:
    return KINDS[notice.kind].write(notice)


@contextmanager
def speaking_to(member: Member) -> Iterator[None]:
    with translation.override(member.mail_language), timezone.override(member.zone):
        yield


def choice_name(channel: str, kind: str) -> str:
    return f"{channel}:{kind}"


def wants(member: Member, channel: str, kind: str) -> bool:
    if not member.is_active or (kind in KINDS and KINDS[kind].staff_only and not member.is_staff):
        return False
    mutes = {choice_name(channel, kind), choice_name(channel, EVERY_KIND)}
    return kind == TEST or mutes.isdisjoint(member.muted_notices)
