"""Chat in the club's room and in a tournament's. Only full members reach these routes."""

from django.http import HttpRequest
from ninja import Status
from pydantic import BaseModel

from games.access.caller import caller_of, member_of
from games.lobby import rooms
from games.lobby.room_lines import room_payload
from games.models import Tournament
from games.rules.events import Json
from games.serving.answers import or_refusal
from games.serving.router import router
from games.tables.api.play import Complaint, Saying
from games.tournaments.listing import visible_tournament


class RoomLine(BaseModel):
    id: int
    at: int
    name: str
    text: str


class RoomChat(BaseModel):
    chat: list[RoomLine]


CHAT, NOTHING = or_refusal(RoomChat), or_refusal(None, 204)


@router.get("/chat", response=CHAT)
def club_chat(request: HttpRequest, before: int | None = None) -> Json:
    """The latest 100 lines, or those before the line with this id."""
    return room_payload(None, member_of(request), before)


@router.post("/chat", response=CHAT)
def say_in_club(request: HttpRequest, saying: Saying) -> Json:
    rooms.say(None, member_of(request), saying.text)
    return room_payload(None, member_of(request))


@router.post("/chat/{line_id}/report", response=NOTHING)
def report_in_club(request: HttpRequest, line_id: int, complaint: Complaint) -> Status[None]:
    rooms.report_line(None, member_of(request), line_id, complaint.reason)
    return Status(204, None)


@router.delete("/chat/{line_id}", response=NOTHING)
def remove_in_club(request: HttpRequest, line_id: int) -> Status[None]:
    """Removes a line of your own. Staff may remove any line."""
    rooms.remove_line(None, member_of(request), line_id)
    return Status(204, None)


@router.get("/tournaments/{tournament_id}/chat", response=CHAT)
def tournament_chat(request: HttpRequest, tournament_id: str, before: int | None = None) -> Json:
    return room_payload(_room(request, tournament_id), member_of(request), before)


@router.post("/tournaments/{tournament_id}/chat", response=CHAT)
def say_in_tournament(request: HttpRequest, tournament_id: str, saying: Saying) -> Json:
    room = _room(request, tournament_id)
    rooms.say(room, member_of(request), saying.text)
    return room_payload(room, member_of(request))


@router.post("/tournaments/{tournament_id}/chat/{line_id}/report", response=NOTHING)
def report_in_tournament(
    request: HttpRequest, tournament_id: str, line_id: int, complaint: Complaint
) -> Status[None]:
    rooms.report_line(_room(request, tournament_id), member_of(request), line_id, complaint.reason)
    return Status(204, None)


@router.delete("/tournaments/{tournament_id}/chat/{line_id}", response=NOTHING)
def remove_in_tournament(request: HttpRequest, tournament_id: str, line_id: int) -> Status[None]:
    rooms.remove_line(_room(request, tournament_id), member_of(request), line_id)
    return Status(204, None)


def _room(request: HttpRequest, tournament_id: str) -> Tournament:
    return visible_tournament(tournament_id, caller_of(request))
