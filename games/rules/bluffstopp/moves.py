"""What each move of a seat does."""

from dataclasses import replace

from games.rules.bluffstopp.rounds import discard_pile, draw_penalty, finish, lead
from games.rules.bluffstopp.state import BluffState
from games.rules.cards import ACE, Card, Shuffle, rank
from games.rules.contract import Refused
from games.rules.events import Event, event
from games.rules.seating import next_seat, put, round_from, without


def lay(state: BluffState, seat: int, card: Card, claim: Card, events: list[Event]) -> BluffState:
    if seat != state.turn:
        raise Refused("not_your_turn")
    if state.awaited:
        raise Refused("hold_on")
    if card not in state.hands[seat]:
        raise Refused("not_in_hand")
    if claim not in state.claims:
        raise Refused("claim_too_low")
    events.append(event("lay", {seat: (card,)}, seat=seat, claim=claim))
    hand = without(state.hands[seat], card)
    state = replace(
        state,
        hands=put(state.hands, seat, hand),
        pile=(*state.pile, (seat, card, claim)),
        pile_since=state.step,
        cards_laid=state.cards_laid + 1,
        awaited=without(state.in_play, seat),
        shown=None,
    )
    return replace(state, turn=_turn_after(state, seat) if hand and rank(claim) < ACE else None)


def pass_(state: BluffState, seat: int, events: list[Event]) -> BluffState:
    if seat != state.turn:
        raise Refused("not_your_turn")
    if not state.pile:
        raise Refused("must_lead")
    if state.is_bound_to_play(seat):
        raise Refused("must_play")
    events.append(event("pass", seat=seat))
    return _drop_out_of_round(state, seat)


def allow(state: BluffState, seat: int, events: list[Event]) -> BluffState:
    if seat not in state.awaited:
        raise Refused("not_awaited")
    events.append(event("allow", seat=seat))
    return replace(state, awaited=without(state.awaited, seat))


def challenge(state: BluffState, seat: int, shuffle: Shuffle, events: list[Event]) -> BluffState:
    if not state.may_challenge(seat):
        raise Refused("own_card" if state.pile else "nothing_to_challenge")
    layer, card, claim = state.pile[-1]
    if seat == layer:
        loser, leader = layer, next_seat(layer, state.in_play)
    else:
        loser, leader = (seat, layer) if card == claim else (layer, seat)
    events.append(event("challenge", seat=seat, layer=layer, card=card, claim=claim, loser=loser))
    state, drawn = draw_penalty(discard_pile(state), loser, shuffle, events)
    state = replace(state, shown=(seat, layer, card, claim, drawn), challenged_at=state.step)
    return lead(state, leader, shuffle, events)


def leave(state: BluffState, seat: int, shuffle: Shuffle, events: list[Event]) -> BluffState:
    events.append(event("leave", seat=seat))
    owned_round = seat == (state.layer if state.pile else state.turn)
    state = replace(
        state,
        left=(*state.left, seat),
        discards=state.discards + state.hands[seat],
        hands=put(state.hands, seat, ()),
    )
    if len(state.in_play) == 1:
        return finish(discard_pile(state))
    if owned_round:
        return lead(discard_pile(state), next_seat(seat, state.in_play), shuffle, events)
    return _drop_out_of_round(state, seat)


def _drop_out_of_round(state: BluffState, seat: int) -> BluffState:
    passed = (*without(state.passed, seat), seat)
    state = replace(state, passed=passed, awaited=without(state.awaited, seat))
    return replace(state, turn=_turn_after(state, seat)) if seat == state.turn else state


def _turn_after(state: BluffState, seat: int) -> int | None:
    others = round_from(seat, state.in_play)
    return next((s for s in others if s not in state.passed and s != state.layer), None)
