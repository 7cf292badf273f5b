"""The API's routes for the lobby: its news, "Play anyone" and the announcement."""

from django.http import HttpRequest
from ninja import Field, Status
from pydantic import BaseModel, StrictInt

from accounts.blocks import blocked_ids
from games.access.caller import caller_of, member_of
from games.access.staff import check_staff
from games.engine.payloads import milliseconds
from games.lobby import announcements, club_news, lists, play_anyone
from games.models import Pace
from games.rules import GAMES
from games.rules.events import Json
from games.serving.answers import MATCH, NOTHING, or_refusal, shown
from games.serving.bodies import Body
from games.serving.router import router
from games.tables.api.open_tables import PLAIN_BOT, Joining, NewBot


class Wish(Joining):
    game: str = Field(examples=list(GAMES))
    pace: str = Field(Pace.LIVE.value, examples=Pace.values)


class Pinning(Body):
    text: str = Field(description="Markdown: emphasis, links and lists.")
    days: StrictInt | None = Field(
        None, ge=1, le=365, description="Left out, the pinned one's end is kept. Null means no end."
    )
    notify: bool = False
    post: bool = False


class Waiting(BaseModel):
    game: str
    pace: str
    waiting: int


class Win(BaseModel):
    match: str
    game: str
    name: str
    ended_at: int


class Lobby(BaseModel):
    announcement: str | None
    play_anyone: list[Waiting]
    results: list[Win]


@router.get("/lobby", response=or_refusal(Lobby))
def get_lobby(request: HttpRequest) -> Json:
    member = member_of(request)
    kept_apart, pinned = blocked_ids(member.pk), club_news.announcement()
    wins = club_news.latest_wins(caller_of(request))
    return {
        "announcement": pinned and pinned.text,
        "play_anyone": [
            {"game": wish.game.key, "pace": wish.pace, "waiting": wish.waiting}
            for wish in lists.wishes(member, kept_apart)
        ],
        "results": [
            {
                "match": win.match_id,
                "game": win.game,
                "name": win.name,
                "ended_at": milliseconds(win.at.timestamp()),
            }
            for win in club_news.without(wins, kept_apart, club_news.MOST_RESULTS)
        ],
    }


@router.post("/play-anyone", response=MATCH)
def seek(request: HttpRequest, wish: Wish) -> Json:
    """Seats you with others who want the same game and pace. The match starts when it is full."""
    table = play_anyone.play_anyone(member_of(request), wish.game, wish.pace, wish.entropy)
    return shown(request, table)


@router.post("/matches/{match_id}/fill", response=MATCH)
def fill_with_bots(request: HttpRequest, match_id: str, bot: NewBot = PLAIN_BOT) -> Json:
    """Gives every free seat to a bot, and so starts the match."""
    table = play_anyone.fill_with_bots(match_id, member_of(request), bot.bot, bot.speed)
    return shown(request, table)


@router.put("/announcement", response=NOTHING)
def pin(request: HttpRequest, pinning: Pinning) -> Status[None]:
    """Staff pin an announcement. `notify` sends it to members, and `post` to the club's channel."""
    check_staff(member_of(request))
    announcements.pin(**pinning.model_dump(exclude_unset=True))
    return Status(204, None)


@router.delete("/announcement", response=NOTHING)
def unpin(request: HttpRequest) -> Status[None]:
    check_staff(member_of(request))
    announcements.unpin()
    return Status(204, None)
