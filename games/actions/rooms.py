"""Chat in the club's room and in a tournament's. `chat.py` has the limits that all chat shares."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.actions import chat
from games.engine import broadcast
from games.models import ChatLine, Entrant, RoomLine, Tournament
from games.queries.rooms import lines_for, room_key
from games.refusals import Refusal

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
    # Rows that a deletion holds are left to it, so that the two cannot deadlock.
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
    if line.member_id != member.pk and not member.is_staff:
        raise Refusal("not_your_line")
    line.delete()
    _tell(line.tournament_id)
    return line


def remove_reported(writer_id: int, text: str) -> None:
    """Removes a message wherever its writer has said it, at tables too."""
    ChatLine.objects.filter(member=writer_id, text=text).delete()
    lines = RoomLine.objects.filter(member=writer_id, text=text)
    rooms = set(lines.values_list("tournament", flat=True))
    lines.delete()
    for tournament_id in rooms:
        _tell(tournament_id)


def _tell(tournament_id: str | None) -> None:
    transaction.on_commit(lambda: broadcast.announce({"chat": room_key(tournament_id)}))
