"""Each reason that a review gives is checked against the real state, by the rules alone."""

from collections import Counter
from itertools import permutations
from random import Random
from types import SimpleNamespace

import pytest

from games.bots import BOTS
from games.bots.contract import Choice
from games.bots.judging.position import PLAYED_OUT, sights
from games.bots.simulation import play
from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.bluffstopp.state import beating
from games.rules.cards import DECK, rank
from games.rules.hand_ranking import KINDS, kind_of, strength
from games.rules.notation import parse
from games.rules.stop_the_bus import after


def bus_truths(at):
    state, facts = at.state, at.facts
    (hand, left), (other, other_left) = (
        after(move, state.hands[at.seat], state.middle) for move in (at.better, at.worse)
    )
    good, bad = strength(hand), strength(other)
    waits = at.worse.endswith("stop") and not at.better.endswith("stop")
    best = max(strength(after(m, state.hands[at.seat], state.middle)[0]) for m in at.swaps)
    somebody_follows = state.stopper is None or len(state.last_turns) > 1

    def aims_at(*kinds):
        two = facts["card"], facts["other"]
        made = {kind_of((*two, card)) for card in DECK if card not in two}
        return set(two) < set(hand) and made & set(kinds) and state.stopper is None

    return {
        **{f"has_{k}": lambda k=k: kind_of(hand) == k and good[0] > bad[0] for k in KINDS[1:]},
        "too_weak_to_stop": lambda: waits and kind_of(other) == "high_card",
        "time_to_improve": lambda: waits,
        "stop_in_time": lambda: at.better.endswith("stop") and not at.worse.endswith("stop"),
        "higher_pair": lambda: kind_of(hand) == kind_of(other) == "pair" and good[1] > bad[1],
        "higher_top_card": lambda: good > bad and max(map(rank, hand)) > max(map(rank, other)),
        "higher_cards": lambda: good > bad and good[:2] == bad[:2],
        "best_last_swap": lambda: good >= best and facts["take"] in hand and state.last_turns,
        "keeps_away": lambda: (
            facts["card"] in set(other_left) - set(left)
            and facts["card"][0] == facts["take"][0]
            and any(
                e.get("took") == facts["take"] or e["code"] == "swap_all"
                for e in at.events
                if e.get("seat") != at.seat
            )
            and any(facts["take"] in held for held in state.hands)
        ),
        "aims_at_run": lambda: aims_at("run", "running_flush"),
        "aims_at_flush": lambda: aims_at("flush"),
        "leaves_little": lambda: (
            (good < best or state.swap_all) and set(left) != set(other_left) and somebody_follows
        ),
        "helps_next_less": lambda: set(left) != set(other_left) and somebody_follows,
    }


def bluff_truths(at):
    state, facts, hand = at.state, at.facts, at.state.hands[at.seat]
    layer, real, said = state.pile[-1] if state.pile else (None, None, None)
    card, claim = parse(at.better)[1] or (None, None)
    other, other_claim = parse(at.worse)[1] or (None, None)
    shown = {e["card"] for e in at.events if e["code"] == "challenge"}
    claims = [e["claim"] for e in at.events if e["code"] == "lay"]
    laid = {c for e in at.events if e["code"] == "lay" for c in e["secrets"].get(str(at.seat), ())}
    fits = [each for each in hand if not said or each in beating(said)]
    challenges = at.better == "challenge" and facts.get("claim") == said
    may_be_true = said not in hand and layer != at.seat
    lets_go = at.worse == "challenge" and facts.get("claim") == said and may_be_true

    def over(beaten):
        return len(set(beating(beaten)) - {*hand, *shown, *laid})

    return {
        "holds_claim": lambda: challenges and said in hand,
        "claim_was_shown": lambda: challenges and said in shown and real != said,
        "laid_claim": lambda: challenges and said in laid and real != said,
        "last_card": lambda: challenges and not state.hands[layer],
        "claimed_before": lambda: challenges and said in claims[:-1],
        "high_stakes": lambda: challenges and may_be_true,
        "unlikely_claim": lambda: challenges,
        "known_bluffer": lambda: challenges and layer in at.caught,
        "own_card": lambda: at.worse == "challenge" and layer == at.seat,
        "likely_true": lambda: lets_go,
        "not_worth_the_risk": lambda: lets_go,
        "keep_your_place": lambda: lets_go and not state.hands[layer],
        "stays_in": lambda: at.worse == "pass",
        "save_high_card": lambda: not card and rank(other) >= 10,
        "bluff_was_shown": lambda: other != other_claim == facts["other_claim"] in shown,
        "last_card_must_be_true": lambda: len(hand) == 1 and not fits,
        "bluff_too_risky": lambda: not fits and other != other_claim,
        "bluff_can_be_caught": lambda: not card and other != other_claim,
        "goes_out": lambda: hand == (card,) == (claim,),
        "sheds_a_card": lambda: facts["card"] == claim in fits and not other,
        "true_card": lambda: facts["card"] == claim in fits and other != other_claim,
        "true_lead": lambda: not said and card == claim and other != other_claim,
        "harder_to_beat": lambda: over(facts["card"]) < over(facts["other"]),
        "keeps_higher": lambda: rank(card) < rank(other) and facts["other"] == other,
        "ace_keeps_lead": lambda: claim[0] == "A" and len(hand) > 1,
        "safe_bluff": lambda: (
            rank(card) < 10
            and all(facts["claim"] not in held for held in state.hands if held is not hand)
        ),
        "bluff_sheds_a_card": lambda: card != claim and at.worse == "pass",
        "higher_claim": lambda: rank(facts["claim"]) > rank(facts["other_claim"]),
    }


def stress_truths(at):
    state, seat, game = at.state, at.seat, GAMES["stress"]
    face_up = {*state.work[0], *state.work[1]}
    good, bad = (game.apply(state, seat, move, tuple)[0] for move in (at.better, at.worse))
    card = parse(at.better)[1][0]

    def plays(now, mover):
        return [move for move in now.plays(mover) if move.split()[1] in face_up]

    def run(now, mover):
        later = (game.apply(now, mover, move, tuple)[0] for move in plays(now, mover))
        return max((1 + run(each, mover) for each in later), default=0)

    def played_later(now):
        made = [(mover, move) for mover in (0, 1) for move in plays(now, mover)]
        later = [played_later(game.apply(now, *each, tuple)[0]) for each in made]
        return {move.split()[1] for _, move in made}.union(*later)

    def gained_later(owner):
        own = set(state.work[owner])
        return len(played_later(good) & own) - len(played_later(bad) & own)

    def fitting(now):
        return len({move.split()[1] for move in plays(now, 1 - seat)})

    return {
        "starts_run": lambda: any(move.endswith(at.facts["card"]) for move in plays(good, seat)),
        "longer_run": lambda: at.facts["count"] - 1 == run(good, seat) > run(bad, seat),
        "blocks": lambda: fitting(state) and fitting(bad) and not fitting(good),
        "opens_nothing": lambda: fitting(bad) and not fitting(good),
        "fewer_fit": lambda: fitting(good) < fitting(bad),
        "shorter_run": lambda: run(good, 1 - seat) < run(bad, 1 - seat),
        "fewer_fit_later": lambda: gained_later(1 - seat) < 0,
        "more_fit_later": lambda: gained_later(seat) > 0,
        "keeps_variety": lambda: sum(c[0] == card[0] for c in state.work[seat] if c) > 1,
    }


def decisions(key, seats, options, seed):
    """Decisions of careless players, each with what had happened in its deal."""

    def careless(sight, chance):
        if chance.random() < 0.25:
            return Choice(chance.choice(sight.legal))
        return BOTS[key]["plain"](sight, chance)

    game = GAMES[key]
    options = game.check_setup(seats, options)
    moments = list(play(game, [careless] * seats, options, seed))[:150]
    for seat in (0, 1):
        made = CATALOG[key].teacher.position.decisions(moments, seat, ())
        known = sights(game, options, moments, seat, [step for step, _ in made])
        for (step, move), sight in zip(made, known, strict=True):
            events, caught, top = [], set(), None
            for each in (each for moment in moments[: step + 1] for each in moment.events):
                happened = {**each["public"], "secrets": each["secrets"]}
                events = [] if happened["code"] in ("deal", "new_talon") else [*events, happened]
                if happened["code"] == "lay":
                    top = happened
                elif happened["code"] == "challenge" and happened["card"] != top["claim"]:
                    caught.add(top["seat"])
            yield sight, move, {"state": moments[step].state, "events": events, "caught": caught}


@pytest.mark.parametrize(
    ("key", "truths", "matches", "tables"),
    [
        (
            "stop-the-bus",
            bus_truths,
            30,
            [(3, {}), (2, {"swap_all": True, "stand_on_last_turn": True})],
        ),
        (
            "bluffstopp",
            bluff_truths,
            30,
            [(4, {"fewest_cards": True}), (3, {"self_challenge": True})],
        ),
        ("stress", stress_truths, 20, [(2, {}), (2, {"ace_wraps": False})]),
    ],
)
def test_every_reason_is_true_of_its_position(key, truths, matches, tables):
    """Moves are compared both ways round, so a reason must hold whatever the verdict."""
    entry, chance, given = CATALOG[key], Random(1), Counter()
    for seed in range(matches):
        for sight, made, real in decisions(key, *tables[seed % 2], f"reasons {seed}"):
            others = [move for move in entry.teacher.position(sight).moves() if move != made]
            if not others:
                continue
            swaps = [move for move in sight.legal if parse(move)[1]]
            for better, worse in permutations([made, chance.choice(others)]):
                why = entry.teacher.why(sight, better, worse)
                moves = {"better": better, "worse": worse, "swaps": swaps}
                at = SimpleNamespace(seat=sight.seat, facts=why.facts, **moves, **real)
                assert why.reason == PLAYED_OUT or truths(at)[why.reason](), (why, at)
                assert entry.explain(why).endswith(".")
                given[why.reason] += 1
    assert given.total() > 400
    assert len(given) > 0.8 * len(truths(at))
