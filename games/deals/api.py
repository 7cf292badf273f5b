"""The API's routes for the daily deal and duels."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from ninja import Field
from pydantic import BaseModel, StrictBool, StrictInt

from accounts.models import Member
from games.access.caller import member_of
from games.catalog import CATALOG
from games.deals import attempts, daily, duels, reminders
from games.deals.month import month_from, month_table
from games.deals.standings import AttemptRow, State, duels_of, own_duel, results_for, streak
from games.engine.payloads import milliseconds
from games.lists.paging import page_of
from games.models import SharedDeal
from games.rules.events import Json
from games.serving.answers import MATCH, or_refusal, shown
from games.serving.bodies import Body
from games.serving.router import router

RESULTS_A_PAGE = 200
DUELS_A_PAGE = 20


class NewDuel(Body):
    names: list[str] = Field(examples=[["Astrid"]])
    game: str = Field("", examples=list(CATALOG), description="For new cards.")
    match: str = Field("", description="For the cards of your finished match against bots.")
    days: StrictInt = duels.USUAL_DAYS


class DealResult(BaseModel):
    name: str
    state: State
    place: int | None
    match: str | None
    figures: dict[str, Any] | None
    unranked: str | None


class Deal(BaseModel):
    game: str
    options: dict[str, Any]
    commitment: str
    measure: str
    closes_at: int
    over: bool
    revealed: bool
    finished: int
    mine: DealResult | None
    results: list[DealResult]


class DailyDeal(Deal):
    day: date
    streak: int
    next_page: int | None


class Duel(Deal):
    id: str
    challenger: str | None


class Duels(BaseModel):
    duels: list[Duel]
    next_page: int | None


class MonthLine(BaseModel):
    name: str
    place: int
    points: int
    played: int


class DailyMonth(BaseModel):
    month: str
    table: list[MonthLine]
    next_page: int | None
    reminder: bool


class Reminder(Body):
    on: StrictBool


@router.get("/daily", response=or_refusal(DailyMonth))
def get_daily_month(request: HttpRequest, month: str = "", page: int = 1) -> Json:
    """The table of a month such as 2027-03, up to yesterday, and whether you are reminded."""
    member, first = member_of(request), month_from(month)
    rows = page_of(month_table(first, member), page, RESULTS_A_PAGE)
    return {
        "month": first.isoformat()[:7],
        "table": [
            {"name": r.member.name, "place": r.place, "points": r.points, "played": r.played}
            for r in rows
        ],
        "next_page": rows.next_page_number() if rows.has_next() else None,
        "reminder": reminders.is_reminded(member),
    }


@router.put("/daily-reminder", response=or_refusal(Reminder))
def set_daily_reminder(request: HttpRequest, reminder: Reminder) -> Json:
    reminders.set_reminder(member_of(request), on=reminder.on)
    return {"on": reminder.on}


@router.post("/daily/{game}", response=MATCH)
def play_daily_deal(request: HttpRequest, game: str) -> Json:
    """Starts your match at today's deal, or returns it if you have one. You get one attempt."""
    return shown(request, daily.play_today(game, member_of(request)))


@router.get("/daily/{game}", response=or_refusal(DailyDeal))
def get_daily_deal(request: HttpRequest, game: str, day: date | None = None, page: int = 1) -> Json:
    """Results are shown once you have played or the day is over.

    Tomorrow's deal can be read too, for its `commitment`.
    """
    member, deal = member_of(request), daily.daily_deal(game, day)
    answer = _deal(deal, member)
    rows = page_of(answer["results"], page, RESULTS_A_PAGE)
    following = rows.next_page_number() if rows.has_next() else None
    facts = {"day": deal.day, "streak": streak(member)}
    return {**answer, **facts, "results": list(rows), "next_page": following}


@router.post("/duels", response=or_refusal(Duel))
def challenge_to_duel(request: HttpRequest, duel: NewDuel) -> Json:
    member = member_of(request)
    deal = duels.challenge(member, duel.names, game=duel.game, match_id=duel.match, days=duel.days)
    return _duel(deal, member)


@router.get("/duels", response=or_refusal(Duels))
def my_duels(request: HttpRequest, page: int = 1) -> Json:
    """Your duels, open ones first."""
    member = member_of(request)
    deals = page_of(duels_of(member), page, DUELS_A_PAGE)
    following = deals.next_page_number() if deals.has_next() else None
    return {"duels": [_duel(deal, member) for deal in deals], "next_page": following}


@router.get("/duels/{duel_id}", response=or_refusal(Duel))
def get_duel(request: HttpRequest, duel_id: str) -> Json:
    member = member_of(request)
    return _duel(own_duel(duel_id, member), member)


@router.post("/duels/{duel_id}/play", response=MATCH)
def play_duel(request: HttpRequest, duel_id: str) -> Json:
    """Starts your match in the duel, or returns it if you have one. You get one attempt."""
    member = member_of(request)
    return shown(request, attempts.begin(own_duel(duel_id, member), member))


@router.post("/duels/{duel_id}/decline", response=or_refusal(Duel))
def decline_duel(request: HttpRequest, duel_id: str) -> Json:
    member = member_of(request)
    deal = own_duel(duel_id, member)
    duels.decline(deal, member)
    return _duel(deal, member)


def _duel(deal: SharedDeal, member: Member) -> Json:
    name = deal.challenger.name if deal.challenger else None
    return {"id": deal.pk, "challenger": name, **_deal(deal, member)}


def _deal(deal: SharedDeal, member: Member) -> Json:
    results = results_for(deal, member)
    return {
        "game": deal.game,
        "options": deal.options,
        "commitment": deal.commitment,
        "measure": CATALOG[deal.game].contest.measure_for(deal.options),
        "closes_at": milliseconds(deal.closes_at.timestamp()),
        "over": deal.is_over,
        "revealed": results.revealed,
        "finished": results.finished,
        "mine": _result(results.own) if results.own else None,
        "results": [_result(row) for row in results.rows],
    }


def _result(row: AttemptRow) -> Json:
    return {
        "name": row.member.name,
        "state": row.state,
        "place": row.place,
        "match": row.attempt.match_id if row.attempt else None,
        "figures": row.attempt.figures if row.attempt else None,
        "unranked": (row.attempt.unranked or None) if row.attempt else None,
    }
