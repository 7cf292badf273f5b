"""Finds hidden cards in a move's events, and in all that a browser received.

What a seat may know is worked out here from the cards in each state, and not from the games'
views, which are what is being tested. Every word that looks like a card counts, under any key.
"""

import json
import re
from itertools import pairwise

from games.rules import GAMES
from games.rules.events import seen
from games.rules.replay import RecordedShuffles, replay

CARD = re.compile(r"(?<![\w-])[2-9TJQKA][CDHS](?![\w-])")
CLAIMED = re.compile(r" as [2-9TJQKA][CDHS]$")
EMBEDDED = re.compile(r'<script[^>]* type="application/json"[^>]*>(.*?)</script>', re.DOTALL)
NOT_THE_SAME_FOR_ALL = re.compile(r"^(?!.*(/static/|/jsi18n/|/service-worker))")
PRESENT = {"view", "legal", "mine"}


class Traffic:
    """Socket frames, pages and API answers, in the order received. Make it before `goto`."""

    def __init__(self, page):
        self.received = []
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_frame))
        page.on("response", self._note_page)
        page.route(NOT_THE_SAME_FOR_ALL, self._note_answer)

    def _note_frame(self, text):
        self.received.append(("frame", text))

    def _note_page(self, response):
        if response.request.is_navigation_request():
            self.received.append(("page", response.text()))

    def _note_answer(self, route):
        """Fetched here, since a body that the browser holds is gone once it has moved on."""
        if route.request.is_navigation_request():
            route.continue_()
            return
        answer = route.fetch()
        self.received.append(("answer", answer.text()))
        route.fulfill(response=answer)

    def count(self, kind):
        return sum(each == kind for each, _ in self.received)


def _bluffstopp_sight(state, seat):
    laid = {card for layer, card, _ in state.pile if layer == seat}
    shown = {state.shown[2]} if state.shown else set()
    return {*state.hands[seat], *laid, *shown} if seat is not None else shown


def _stress_sight(state, _seat):
    return {*state.work[0], *state.work[1], *(pile[-1] for pile in state.centre if pile)}


def _bus_sight(state, seat):
    return {*state.middle, *(() if seat is None else state.hands[seat])}


SIGHT = {"stop-the-bus": _bus_sight, "bluffstopp": _bluffstopp_sight, "stress": _stress_sight}


def _turned_up(key, before, move, after):
    """The cards that a move shows to the whole table, even if it also clears them away."""
    if key == "bluffstopp":
        return {before.pile[-1][1]} if move == "challenge" else set()
    named = set(CARD.findall(move))
    if move.startswith("swap all"):
        named = {*before.middle, *before.hands[before.turn]}
    if key == "stop-the-bus" and after.shown_deal != before.shown_deal:
        return named.union(*after.shown_hands)
    return named


def leaks_in_events(key, before, moment, seat):
    """(code, card) for each card that a move's events tell a seat, or an onlooker, too early."""
    old, new = (SIGHT[key](state, seat) for state in (before or moment.state, moment.state))
    shown = _turned_up(key, before, moment.move, moment.state) if before else set()
    claims = {claim for state in (before, moment.state) for *_, claim in getattr(state, "pile", ())}
    claims.add((moment.move or "").partition(" as ")[2])
    codes = [happened["public"]["code"] for happened in moment.events]
    dealt_at = codes.index("deal") if "deal" in codes else None
    found = []
    for at, happened in enumerate(moment.events):
        for path, word in _words(seen(happened, () if seat is None else (seat,))):
            if path[-1:] == ("claim",):
                allowed = claims
            elif dealt_at is None:
                allowed = old | new | shown
            elif at >= dealt_at:
                allowed = new
            elif path[:1] == ("known",) and happened["public"].get("seat") == seat:
                continue  # The seat's own penalty, which the new deal took away at once.
            else:
                allowed = old | shown
            found += [(codes[at], card) for card in CARD.findall(word) if card not in allowed]
    return found


def _moments(record):
    shuffles = RecordedShuffles([tuple(text.split()) for text in record["shuffles"]])
    moves = [(entry["seat"], entry["move"]) for entry in record["moves"]]
    game, seats = GAMES[record["game"]], len(record["seats"])
    return list(replay(game, seats, record["options"], shuffles, moves))


def sights(record, seat):
    """For each step, the cards whose faces the seat can see."""
    return [SIGHT[record["game"]](moment.state, seat) for moment in _moments(record)]


def _words(value, path=()):
    """Every string with its path, but for the cut, which is made with shuffles of its own."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for item in value:
            yield from _words(item, path)
    elif isinstance(value, dict) and value.get("code") != "cut":
        for key, item in value.items():
            yield path, key
            yield from _words(item, (*path, key))


def _documents(kind, text):
    if kind != "frame" and not text.startswith("{"):
        return [*map(json.loads, EMBEDDED.findall(text)), EMBEDDED.sub("", text)]
    return [json.loads(text)]


def leaks(received, record, seat):
    """(kind, step, secret) for each card, or seed, that came before the seat might know it."""
    seen_at, moments = sights(record, seat), _moments(record)
    shown = [_turned_up(record["game"], a.state, b.move, b.state) for a, b in pairwise(moments)]
    claims = [entry["move"].partition(" as ")[2] for entry in record["moves"]]
    found, latest = [], 0
    for kind, text in received:
        for document in _documents(kind, text):
            step = document.get("step", latest) if isinstance(document, dict) else latest
            latest = max(latest, step)
            for path, word in _words(document):
                if path and path[-1] == "claim":
                    allowed = set(claims[:step])
                elif path[:2] == ("view", "winning_card"):
                    is_over = moments[step].state.places is not None
                    allowed = {moments[step - 1].state.pile[-1][1]} if is_over else set()
                elif path[:2] in (("view", "showdown"), ("view", "ranking")):
                    allowed = set().union(*moments[step].state.shown_hands)
                elif path and path[0] in PRESENT:
                    allowed = seen_at[step]
                else:
                    allowed = set().union(*seen_at[: step + 1], *shown[:step])
                cards = CARD.findall(CLAIMED.sub("", word))
                found += [(kind, step, card) for card in cards if card not in allowed]
        if record["proof"]["seed"] in text and latest < len(record["moves"]):
            found.append((kind, latest, "seed"))
    return found
