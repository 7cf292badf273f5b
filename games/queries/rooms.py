"""Reading the chat of the club's room or a tournament's. None stands for the club's."""

from django.db.models import QuerySet

from accounts.blocks import blocked_ids
from accounts.models import Member
from games.engine.log import MOST_LINES
from games.models import RoomLine, Tournament
from games.queries.payloads import milliseconds
from games.rules.events import Json


def room_key(tournament_id: str | None) -> str:
    """The room's name on the lobby's socket."""
    return tournament_id or "club"


def lines_for(room: Tournament | None, reader: Member) -> QuerySet[RoomLine]:
    lines = RoomLine.objects.filter(tournament=room).exclude(member__in=blocked_ids(reader.pk))
    return lines.order_by("-pk")


def room_payload(room: Tournament | None, reader: Member, before: int | None = None) -> Json:
    """The latest lines, oldest first."""
    lines = lines_for(room, reader)
    if before is not None:
        lines = lines.filter(pk__lt=before)
    rows = lines.values_list("pk", "at", "member__name", "text")[:MOST_LINES]
    return {
        "chat": [
            {"id": pk, "at": milliseconds(at.timestamp()), "name": name, "text": text}
            for pk, at, name, text in reversed(list(rows))
        ]
    }
