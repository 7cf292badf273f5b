"""Stress: cards left over time, reaction times, races won and the longest run."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext

from games.catalog.played import PlayedMatch, facts
from games.rules.cards import Card
from games.rules.stress import BOTH, StressState
from games.wording.charts import Axis, Chart, Series, line_chart, round_numbers


@dataclass
class Play:
    step: int
    seat: int
    name: str
    card: Card
    on: Card
    clock: str
    reaction: float | None
    """Seconds from when the play was possible, or from the seat's last play. None if missed."""
    run: int
    """How many cards the seat has played since the other played or cards were turned."""
    won_race: bool = False


class StressPlayer(NamedTuple):
    name: str
    left: int
    usual_reaction: float | None
    best_reaction: float | None
    races_won: int
    longest_run: int


def review(played: PlayedMatch, page: int) -> dict[str, object]:
    """The review has one page, as no match has more than 51 plays."""
    seconds = _seconds(played)
    made = plays(played)
    return {
        "plays": made,
        "players": [player(played, seat, made) for seat in BOTH],
        "chart": _chart(played, seconds),
    }


def plays(played: PlayedMatch) -> list[Play]:
    seconds = _seconds(played)
    made: list[Play] = []
    on_top_since, free_since, runs = [0.0, 0.0], [0.0, 0.0], [0, 0]
    for step, moment in enumerate(played.moments):
        now = seconds[step]
        if turn := facts(moment, "turn"):
            runs = [0, 0]
            on_top_since = [now if turn["cards"][pile] else on_top_since[pile] for pile in BOTH]
        elif play := facts(moment, "play"):
            seat, pile = play["seat"], play["pile"]
            waited = max(0.0, now - max(on_top_since[pile], free_since[seat]))
            runs[seat], runs[1 - seat] = runs[seat] + 1, 0
            on_top_since[pile] = free_since[seat] = now
            reaction = None if step in played.missed else waited
            cards = play["card"], play["on"]
            made.append(
                Play(step, seat, played.names[seat], *cards, _clock(now), reaction, runs[seat])
            )
    _mark_races(played, made)
    return made


def player(played: PlayedMatch, seat: int, made: Sequence[Play]) -> StressPlayer:
    own = [play for play in made if play.seat == seat]
    reactions = [play.reaction for play in own if play.reaction is not None]
    return StressPlayer(
        name=played.names[seat],
        left=_cards_left(played.moments[-1].state, seat),
        usual_reaction=median(reactions) if reactions else None,
        best_reaction=min(reactions, default=None),
        races_won=sum(play.won_race for play in own),
        longest_run=max((play.run for play in own), default=0),
    )


def _mark_races(played: PlayedMatch, made: Sequence[Play]) -> None:
    """Marks each play that beat the other seat's play on the same card.

    A collision does not count if the card was covered by the same seat, or by turning new cards.
    """
    for step, happened in played.table_events:
        if happened["code"] == "collision":
            covering = [play for play in made if play.on == happened["on"] and play.step <= step]
            if covering and covering[-1].seat != happened["seat"]:
                covering[-1].won_race = True


def _seconds(played: PlayedMatch) -> list[float]:
    """The time of each step, in seconds since the first cards were turned."""
    turned = (step for step, moment in enumerate(played.moments) if facts(moment, "turn"))
    start = played.times[next(turned, -1)]
    return [max(0.0, (at - start).total_seconds()) for at in played.times]


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def _cards_left(state: StressState, seat: int) -> int:
    return len(state.draw[seat]) + sum(card is not None for card in state.work[seat])


def _chart(played: PlayedMatch, seconds: Sequence[float]) -> Chart:
    dealt, end = [_cards_left(played.moments[0].state, seat) for seat in BOTH], max(seconds[-1], 1)
    series = []
    for seat in BOTH:
        points = [(0.0, dealt[seat])]
        for now, moment in zip(seconds, played.moments, strict=True):
            if (left := _cards_left(moment.state, seat)) != points[-1][1]:
                points += [(now, points[-1][1]), (now, left)]
        last = (end, points[-1][1])
        series.append(Series(played.names[seat], [*points, last], [last]))
    unit = 30 if end > 60 else 1
    marks = [mark * unit for mark in round_numbers(0, end / unit, 6) if mark * unit <= end]
    across = Axis(0, end, [(mark, _clock(mark)) for mark in marks])
    up = Axis(0, max(dealt), [(cards, str(cards)) for cards in range(0, max(dealt), 5)])
    return line_chart(gettext("Cards left over time"), across, up, series)
