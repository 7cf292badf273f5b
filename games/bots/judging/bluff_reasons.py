"""Bluffstopp: why one move is better than another, from the cards that the seat can account for."""

from collections.abc import Iterator

from games.bots.contract import Choice, Sight
from games.bots.judging.bluffstopp import BluffPosition
from games.bots.judging.position import PLAYED_OUT
from games.bots.sharp.bluffstopp import LIKELY_TRUE, with_challenge_reason
from games.rules.bluffstopp.state import beating
from games.rules.cards import ACE, Card, rank
from games.rules.notation import parse

HIGH = 10
"""The lowest rank that is called a high card. Those below it are called weak."""


def why(sight: Sight, better: str, worse: str) -> Choice:
    position = BluffPosition(sight)
    if better == "challenge":
        top = position.memory.top
        if top and top.seat != sight.seat:
            return with_challenge_reason(position.memory, top)
        return Choice(better, PLAYED_OUT)
    laid, other = parse(better)[1], parse(worse)[1]
    if worse == "challenge":
        reasons = _not_to_challenge(position)
    elif not laid:
        reasons = _not_to_lay(position, *other) if other else iter([])
    elif laid[0] == laid[1]:
        reasons = _to_tell_the_truth(position, laid[0], other)
    else:
        reasons = _to_bluff(position, laid[0], laid[1], other)
    reason = next(reasons, "stays_in" if worse == "pass" else PLAYED_OUT)
    top_claim = {"claim": position.top["claim"]} if position.top else {}
    facts = dict(zip(("card", "claim"), laid, strict=False))
    facts |= dict(zip(("other", "other_claim"), other, strict=False))
    return Choice(better, reason, facts | top_claim if worse == "challenge" else facts)


def _not_to_challenge(position: BluffPosition) -> Iterator[str]:
    if position.top and position.top["seat"] == position.me:
        yield "own_card"
    if position.doubt < LIKELY_TRUE:
        yield "keep_your_place" if position.goal == "finish_ahead" else "likely_true"
    if position.doubt < 1:
        yield "not_worth_the_risk"


def _not_to_lay(position: BluffPosition, card: Card, claim: Card) -> Iterator[str]:
    if card == claim:
        if rank(card) >= HIGH:
            yield "save_high_card"
        return
    if claim in position.memory.shown:
        yield "bluff_was_shown"
    if position.top and not set(position.hand) & set(beating(position.top["claim"])):
        yield "last_card_must_be_true" if len(position.hand) == 1 else "bluff_too_risky"
    yield "bluff_can_be_caught"


def _to_tell_the_truth(
    position: BluffPosition, card: Card, other: tuple[Card, ...]
) -> Iterator[str]:
    def beaten_by(claim: Card) -> int:
        return sum(bool(position.memory.is_about(each)) for each in beating(claim))

    if len(position.hand) == 1:
        yield "goes_out"
    if not other:
        yield "sheds_a_card"
    elif other[0] != other[1]:
        if other[1] in position.memory.shown:
            yield "bluff_was_shown"
        yield "true_card" if position.top else "true_lead"
    elif beaten_by(card) < beaten_by(other[0]):
        yield "harder_to_beat"
    elif rank(card) < rank(other[0]):
        yield "keeps_higher"


def _to_bluff(
    position: BluffPosition, card: Card, claim: Card, other: tuple[Card, ...]
) -> Iterator[str]:
    memory = position.memory
    other_bluff = other[1] if other and other[0] != other[1] else None
    weak = rank(card) < HIGH
    if claim in memory.shown:
        return
    if other_bluff in memory.shown:
        yield "bluff_was_shown"
    if rank(claim) == ACE and len(position.hand) > 1 and not (other and rank(other[1]) == ACE):
        yield "ace_keeps_lead"
    if weak and not memory.is_about(claim) and (not other_bluff or memory.is_about(other_bluff)):
        yield "safe_bluff"
    if not other:
        yield "bluff_sheds_a_card"
    elif rank(card) < rank(other[0]):
        yield "keeps_higher"
    elif rank(claim) > rank(other[1]):
        yield "higher_claim"
