"""Bluffstopp: each claim beside the real card, and each player's bluffs and challenges."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Paginator

from games.catalog.bluffstopp.career import count
from games.catalog.played import Made, PlayedMatch, facts
from games.rules.cards import Card, rank

CLAIMS_A_PAGE = 60


@dataclass
class Claim:
    step: int
    deal: int
    seat: int
    name: str
    card: Card
    claim: Card
    leads: bool
    missed: bool
    honest_card: Card | None
    """A card that the seat could have laid truthfully."""
    challenger: str = ""
    own_challenge: bool = False
    stand_in: bool = False

    @property
    def bluff(self) -> bool:
        return self.card != self.claim

    @property
    def own_bluff(self) -> bool:
        return self.bluff and not (self.missed or self.stand_in)

    @property
    def needless(self) -> bool:
        return self.own_bluff and self.honest_card is not None

    @property
    def got_through(self) -> bool:
        return self.own_bluff and not self.challenger


class BluffPlayer(NamedTuple):
    name: str
    match: Counter[str]
    career: Counter[str]


def review(played: PlayedMatch, page: int) -> dict[str, object]:
    made = claims(played)
    return {"players": players(played, made), "page": Paginator(made, CLAIMS_A_PAGE).get_page(page)}


def claims(played: PlayedMatch) -> list[Claim]:
    made: list[Claim] = []
    for step, moment in enumerate(played.moments):
        if facts(moment, "lay"):
            before = played.moments[step - 1].state
            seat, card, claim = moment.state.pile[-1]
            fitting = [held for held in before.hands[seat] if held in before.claims]
            honest = card if card in fitting else min(fitting, key=rank, default=None)
            made.append(
                Claim(
                    *(step, before.deal, seat, played.mover(step, seat), card, claim),
                    leads=not before.pile,
                    missed=step in played.missed,
                    honest_card=honest,
                    stand_in=step in played.stand_in,
                )
            )
        elif challenge := facts(moment, "challenge"):
            made[-1].challenger = played.mover(step, challenge["seat"])
            made[-1].own_challenge = challenge["seat"] == challenge["layer"]
    return made


def players(played: PlayedMatch, made: list[Claim]) -> list[BluffPlayer]:
    unchosen = played.missed | played.ordered | played.stand_in
    counted = count(
        Made(moment.seat, moment.move, step in unchosen, played.times[step])
        for step, moment in enumerate(played.moments)
        if moment.move
    )
    figures = [counted.get(seat, Counter()) for seat in range(len(played.names))]
    for claim in made:
        figures[claim.seat].update(through=int(claim.got_through), needless=int(claim.needless))
    return list(map(BluffPlayer, played.names, figures, played.careers))
