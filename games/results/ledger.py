"""Adds up finished matches. Recording one match and rebuilding them all use the same code."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import permutations, product
from typing import NamedTuple

from accounts.club import club_settings
from games.bots.ladder import RUNGS
from games.catalog import CATALOG
from games.catalog.played import Made
from games.models import Rating, Score, Visibility
from games.models.rating_scale import PROVISIONAL_MATCHES, Skill, skills_after
from games.models.tallies import beat_figure, month_and_year, private_audience
from games.rules.points import points

_REACHES: dict[str, list[str]] = {
    visibility: Visibility.values[index:] for index, visibility in enumerate(Visibility.values)
}


class Finished(NamedTuple):
    id: str
    game: str
    pace: str
    visibility: str
    rated: bool
    ended_at: datetime
    members: list[int | None]
    """The member's id for each seat, or None for a bot."""
    places: list[int]
    bots: Sequence[str] = ()
    """The bot's name for each seat, or "" for a member."""
    stood_in: Sequence[int] = ()
    """The members whose stand-in made most of their moves. They get no points and no win."""
    helped: bool = False
    """Whether any seat had a head start or hints. Such a match gives no points and no rung."""

    @property
    def players(self) -> list[int]:
        return [member for member in self.members if member is not None]

    @property
    def rung(self) -> str | None:
        """The weakest bot, if one member played against bots of the ladder alone."""
        bots = [bot for bot in self.bots if bot]
        on_ladder = len(self.players) == 1 and set(bots) <= set(RUNGS) and not self.helped
        return min(bots, key=RUNGS.index, default=None) if on_ladder else None

    def won_by(self, member: int) -> bool:
        return self.places[self.members.index(member)] == 1 and member not in self.stood_in

    @property
    def is_rated(self) -> bool:
        return self.rated and self.visibility != Visibility.PRIVATE and None not in self.members


class ResultRow(NamedTuple):
    """The columns of a Result."""

    match_id: str
    member_id: int
    ended_at: datetime
    game: str
    pace: str
    visibility: str
    won: bool
    players: list[int]
    rating: int | None
    rating_change: int | None


class Ledger:
    def __init__(self, ratings: Iterable[Rating] = ()) -> None:
        self.ratings = {(rating.member_id, rating.game): rating for rating in ratings}
        self.tallies = Counter[tuple[int, str, str, str]]()
        """The counts by member, audience, game and figure."""
        self.rivalries = defaultdict[tuple[int, str, int], list[int]](lambda: [0, 0, 0])
        """Played, ahead and behind, by member, reach and opponent."""
        self.scores = defaultdict[tuple[str, str, str, int], list[int]](lambda: [0, 0, 0])
        """Parts, played and firsts, by period, game, reach and member."""

    def enter(self, match: Finished, moves: Iterable[Made]) -> list[ResultRow]:
        """Adds a match and returns its results. Matches must come in order of `ended_at`."""
        rated = self._rate(match) if match.is_rated else {}
        count = CATALOG[match.game].career
        career = count(moves) if count else {}
        players, places = match.players, {}
        for seat, (member, place) in enumerate(zip(match.members, match.places, strict=True)):
            if member is not None:
                places[member] = place
                won = match.won_by(member)
                figures = {"played": 1, "won": int(won), **career.get(seat, {})}
                if won and match.rung:
                    figures[beat_figure(match.rung)] = 1
                if rated:
                    figures |= {"rated": 1, "rated_won": int(place == 1)}
                self._tally(match, member, figures)
        self._compare(match, places)
        if not match.helped:
            self._score(match, places)
        facts = match.ended_at, match.game, match.pace, match.visibility
        return [
            ResultRow(
                match.id, member, *facts, place == 1, players, *rated.get(member, (None, None))
            )
            for member, place in places.items()
        ]

    def _rate(self, match: Finished) -> dict[int, tuple[int, int]]:
        """Each member's new points, and the change."""
        ratings = [self._rating(member, match.game) for member in match.players]
        skills = skills_after([Skill(r.mu, r.sigma) for r in ratings], match.places)
        changes = {}
        for rating, skill in zip(ratings, skills, strict=True):
            changes[rating.member_id] = skill.points, skill.points - rating.points
            rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, skill.points
            rating.matches += 1
            rating.provisional = rating.matches < PROVISIONAL_MATCHES
            rating.changed_at = match.ended_at
            if match.visibility == Visibility.PUBLIC:
                rating.public_points, rating.public_provisional = rating.points, rating.provisional
        return changes

    def _rating(self, member: int, game: str) -> Rating:
        if (member, game) not in self.ratings:
            self.ratings[member, game] = Rating(member_id=member, game=game)
        return self.ratings[member, game]

    def _tally(self, match: Finished, member: int, figures: Mapping[str, int]) -> None:
        private = match.visibility == Visibility.PRIVATE
        for audience in map(private_audience, match.players) if private else [match.visibility]:
            for figure, count in figures.items():
                if count:
                    self.tallies[member, audience, match.game, figure] += count

    def _score(self, match: Finished, places: Mapping[int, int]) -> None:
        if len(places) < 2:  # Else whoever plays bots most would top the leaderboard.
            return
        periods = month_and_year(match.ended_at.astimezone(club_settings().zone))
        reaches = [each for each in _REACHES[match.visibility] if each != Visibility.PRIVATE]
        for member, place in places.items():
            if member in match.stood_in:
                continue
            parts = round(points(place, match.places) * Score.PARTS_OF_A_POINT)
            for period, game, reach in product(periods, (match.game, Score.EVERY_GAME), reaches):
                counts = self.scores[period, game, reach, member]
                counts[0] += parts
                counts[1] += 1
                counts[2] += place == 1

    def _compare(self, match: Finished, places: Mapping[int, int]) -> None:
        for member, opponent in permutations(places.keys() - match.stood_in, 2):
            for reach in _REACHES[match.visibility]:
                counts = self.rivalries[member, reach, opponent]
                counts[0] += 1
                counts[1] += places[member] < places[opponent]
                counts[2] += places[member] > places[opponent]
