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


class Judged(TypedDict):
    """Stored as JSON. All but `went_well` comes from the seat's Sight."""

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
    """Kept only while the decision is among those shown."""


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
    """One for each decision: None if there was nothing else to consider."""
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
    mistakes = [each for each in judged if each["kind"] == "mistake"]
    return sorted(mistakes, key=_gap, reverse=True)[:COSTLIEST]


def best(judged: Sequence[Judged]) -> Judged | None:
    return max((each for each in judged if each["kind"] == "good"), key=_gap, default=None)


def without_spare_views(judged: Sequence[Judged]) -> list[Judged]:
    shown = [*costliest(judged), best(judged)]
    return [each if each in shown else {**each, "view": None} for each in judged]


def setbacks(judged: Sequence[Judged]) -> list[Setback]:
    """A deal lost without a mistake was bad luck if the odds were better than even at some point.

    A game that has no deals has no setbacks.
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


def _gap(judged: Judged) -> float:
    return abs(judged["odds"] - judged["other_odds"])
