"""A seat's judged decisions, and the few of them that a review shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, TypedDict

from games.bots.judging.position import Decision, Position, sights
from games.bots.judging.verdict import judge
from games.rules.contract import Game
from games.rules.events import Json
from games.rules.options import Options
from games.rules.replay import Moment

COSTLIEST = 3
WORTH_TELLING = 0.1
"""The least difference in odds that a review shows, as it gives the odds in tenths."""


class Judged(TypedDict):
    """A judged decision, stored as JSON. All but `went_well` comes from the seat's Sight."""

    step: int
    deal: int
    kind: Literal["mistake", "good", "unclear"]
    goal: str
    move: str
    odds: float
    other_move: str
    other_odds: float
    error: float
    went_well: bool | None
    view: Json | None
    """The seat's view, kept only while the review shows this decision."""


class Setback(TypedDict):
    """A deal that went badly."""

    deal: int
    cause: Literal["mistake", "bad_luck", "long_odds"]
    step: int
    odds: float
    goal: str


def judge_each(
    game: Game[Any],
    position: type[Position],
    options: Options,
    moments: Sequence[Moment],
    seat: int,
    decisions: Sequence[Decision],
) -> Iterator[Judged | None]:
    """Yields a judgement for each decision, or None if there was no other move to consider."""
    known = sights(game, options, moments, seat, [step for step, _ in decisions])
    for (step, move), sight in zip(decisions, known, strict=True):
        if (verdict := judge(position(sight), move)) is None:
            yield None
            continue
        later = (each["public"] for moment in moments[step + 1 :] for each in moment.events)
        yield Judged(
            step=step,
            deal=sight.view.get("deal", 0),
            kind=verdict.kind,
            goal=verdict.goal,
            move=move,
            odds=round(verdict.odds, 4),
            other_move=verdict.rival,
            other_odds=round(verdict.rival_odds, 4),
            error=round(verdict.error, 4),
            went_well=position.reached_goal(later, seat),
            view=sight.view,
        )


def costliest(judged: Sequence[Judged]) -> list[Judged]:
    return sorted(_worth_telling(judged, "mistake"), key=_gap, reverse=True)[:COSTLIEST]


def best(judged: Sequence[Judged]) -> Judged | None:
    return max(_worth_telling(judged, "good"), key=_gap, default=None)


def without_spare_views(judged: Sequence[Judged]) -> list[Judged]:
    shown = [*costliest(judged), best(judged)]
    return [each if each in shown else {**each, "view": None} for each in judged]


def setbacks(judged: Sequence[Judged]) -> list[Setback]:
    """The lost deals, each with its cause. A game that has no deals has none.

    A deal lost without a mistake was bad luck if the odds were better than even at some point.
    """
    found = []
    for deal, group in groupby(judged, lambda each: each["deal"]):
        made = list(group)
        if not deal or made[-1]["went_well"] is not False:
            continue
        cause: Literal["mistake", "bad_luck", "long_odds"]
        if mistakes := costliest(made):
            cause, key = "mistake", mistakes[0]
        else:
            # The odds of a place, at the very end, say nothing about the deal.
            key = max((e for e in made if e["goal"] == made[0]["goal"]), key=lambda e: e["odds"])
            cause = "bad_luck" if key["odds"] > 0.5 else "long_odds"
        found.append(
            Setback(deal=deal, cause=cause, step=key["step"], odds=key["odds"], goal=key["goal"])
        )
    return found


def _worth_telling(judged: Sequence[Judged], kind: str) -> list[Judged]:
    return [each for each in judged if each["kind"] == kind and _gap(each) >= WORTH_TELLING]


def _gap(judged: Judged) -> float:
    return abs(judged["odds"] - judged["other_odds"])
