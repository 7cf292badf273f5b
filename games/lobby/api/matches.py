"""Finding matches."""

from typing import Literal

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest

from games.access.api_auth import ANYBODY, OPTIONAL_SIGN_IN
from games.access.caller import Caller, caller_of, member_of
from games.access.matches import listed_matches
from games.catalog import CATALOG
from games.engine.payloads import milliseconds
from games.engine.reading import running_seats
from games.history.finished import Filters, find_matches
from games.lists.match_rows import MatchRow, match_row, row_columns
from games.lists.paging import page_from
from games.lobby.turns import waiting_ids
from games.models import Match
from games.refusals import Refusal
from games.rules.events import Json
from games.serving import answers
from games.serving.router import router
from games.tournaments.payloads import evenings_payload

PAGE = 50
LISTING = answers.or_refusal(answers.Listing)
Listable = Literal["open", "playing", "finished"]


@router.get("/me", response=answers.or_refusal(answers.Me))
def me(request: HttpRequest) -> Json:
    """Your name and face, the matches that wait for you, and your evenings that are at hand."""
    member = member_of(request)
    return {
        "name": member.name,
        "face": member.face,
        "turns": waiting_ids(member.pk),
        "evenings": evenings_payload(request),
    }


@router.get("/me/matches", response=LISTING)
def my_matches(
    request: HttpRequest, status: Listable | None = None, game: str = "", page: int = 1
) -> Json:
    """Your open tables and running matches, or with `status=finished` your history."""
    member = member_of(request)
    if status == "finished":
        return _history(caller_of(request), Filters(member=member, game=_known(game)), page)
    mine = Match.objects.filter(
        pk__in=list(running_seats(member.pk).values_list("match", flat=True))
    )
    return _going(mine.filter(status=status) if status else mine, game, page)


@router.get("/matches", response=LISTING, auth=ANYBODY, openapi_extra=OPTIONAL_SIGN_IN)
def list_matches(
    request: HttpRequest, status: Listable = "open", game: str = "", page: int = 1
) -> Json:
    """The club's tables that you may see, newest first."""
    caller = caller_of(request)
    if status == "finished":
        return _history(caller, Filters(game=_known(game)), page)
    return _going(listed_matches(caller).filter(status=status), game, page)


def _known(game: str) -> str:
    if game and game not in CATALOG:
        raise Refusal("bad_message", cause=f"game must be one of {', '.join(CATALOG)}")
    return game


def _history(caller: Caller, filters: Filters, page: int) -> Json:
    return _listing(find_matches(caller, filters, page, PAGE))


def _going(matches: QuerySet[Match], game: str, page: int) -> Json:
    if _known(game):
        matches = matches.filter(game=game)
    rows = matches.order_by("-created_at").values_list(*row_columns())
    return _listing(page_from(lambda start, stop: [*map(match_row, rows[start:stop])], page, PAGE))


def _listing(page: "Page[MatchRow]") -> Json:
    following = page.next_page_number() if page.has_next() else None
    return {"matches": [_listed(match) for match in page], "next_page": following}


def _listed(match: MatchRow) -> Json:
    return {
        **{name: getattr(match, name) for name in answers.Summary.model_fields},
        "created_at": milliseconds(match.created_at.timestamp()),
        "ended_at": milliseconds(match.ended_at.timestamp()) if match.ended_at else None,
        "seats": [
            {
                "name": seat.member.name if seat.member and not seat.member.deleted_at else None,
                "bot": seat.bot or None,
                "place": seat.place,
            }
            for seat in match.seats
        ],
    }
