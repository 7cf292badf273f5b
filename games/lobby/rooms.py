"""Chat in the club's room and in a tournament's. `games.tables.chat` has the limits on all chat."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from games.access.staff import check_staff
from games.engine import broadcast
from games.lobby.room_lines import lines_for, room_key
from games.models import ChatLine, Entrant, RoomLine, Tournament
from games.refusals import Refusal
from games.tables import chat

KEPT_LINES = 1000


@transaction.atomic
def say(room: Tournament | None, member: Member, text: str) -> None:
    text = chat.checked_text(text)
    # The lock keeps a line from outliving its writer, or two from passing the limit together.
    if not Member.objects.lock(member.pk)[member.pk].is_active:
        raise Refusal("signed_out")
    if room and room.entrants.filter(member=member, state=Entrant.State.REMOVED).exists():
        raise Refusal("removed_from_chat")
    chat.check_not_flooding(RoomLine.objects.filter(member=member), timezone.now())
    RoomLine.objects.create(tournament=room, member=member, text=text)
    newest_first = RoomLine.objects.filter(tournament=room).order_by("-pk")
    old = RoomLine.objects.filter(pk__in=newest_first.values("pk")[KEPT_LINES:])
    # Rows that a deletion has locked are skipped, to avoid a deadlock.
    RoomLine.objects.filter(pk__in=old.select_for_update(skip_locked=True).values("pk")).delete()
    _tell(room.pk if room else None)


def report_line(room: Tournament | None, reporter: Member, line_id: int, reason: str) -> None:
    line = lines_for(room, reporter).filter(pk=line_id).exclude(member=reporter).first()
    chat.report(reporter, line, reason, room.get_absolute_url() if room else "/")


def remove_line(room: Tournament | None, member: Member, line_id: int) -> RoomLine:
    """Staff may remove any line, and a member their own."""
    line = RoomLine.objects.filter(tournament=room, pk=line_id).first()
    if line is None:
        raise Refusal("no_such_line")
    if line.member_id != member.pk:
        check_staff(member, otherwise="not_your_line")
    line.delete()
    _tell(line.tournament_id)
    return line


def remove_reported(writer_id: int, text: str) -> None:
    """Removes a message wherever its writer has said it, at tables too."""
    remove_everywhere(Q(member=writer_id, text=text))


def remove_everywhere(which: Q) -> None:
    """Removes the matching lines from every chat, and from the pages that show them."""
    chat.remove_lines(ChatLine.objects.filter(which))
    lines = RoomLine.objects.filter(which)
    rooms = set(lines.values_list("tournament", flat=True))
    lines.delete()
    for tournament_id in rooms:
        _tell(tournament_id)


def refresh_rooms(member: Member) -> None:
    """Makes open chats and lobbies reload, so that they show the member's new name."""
    for tournament_id in set(member.room_lines.values_list("tournament", flat=True)):
        _tell(tournament_id)
    transaction.on_commit(lambda: broadcast.announce({"lobby": True}))


def _tell(tournament_id: str | None) -> None:
    transaction.on_commit(lambda: broadcast.announce({"chat": room_key(tournament_id)}))
