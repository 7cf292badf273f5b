"""All that a browser received, judged against the finished match's record.

What a seat may know is worked out here from the cards in each state, and not from the games'
views, which are what is being tested. Every word that looks like a card counts, under any key.
"""

import json
import re

from games.rules import GAMES
from games.rules.replay import RecordedShuffles, replay

CARD = re.compile(r"(?<![\w-])[2-9TJQKA][CDHS](?![\w-])")
CLAIMED = re.compile(r" as [2-9TJQKA][CDHS]$")
EMBEDDED = re.compile(r'<script[^>]* type="application/json"[^>]*>(.*?)</script>', re.DOTALL)
SAME_FOR_ALL = re.compile(r"/static/|/jsi18n/|/service-worker")
PRESENT = {"view", "legal", "mine"}


class Traffic:
    """Socket frames, pages and API answers, in the order received. Make it before `goto`."""

    def __init__(self, page):
        self.received = []
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_frame))
        page.on("response", self._note_page)
        page.route(lambda url: not SAME_FOR_ALL.search(url), self._note_answer)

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


SIGHT = {"bluffstopp": _bluffstopp_sight, "stress": _stress_sight}


def sights(record, seat):
    """For each step, the cards whose faces the seat can see."""
    shuffles = RecordedShuffles([tuple(text.split()) for text in record["shuffles"]])
    moves = [(entry["seat"], entry["move"]) for entry in record["moves"]]
    game, seats = GAMES[record["game"]], len(record["seats"])
    moments = replay(game, seats, record["options"], shuffles, moves)
    return [SIGHT[game.key](moment.state, seat) for moment in moments]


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
    seen_at = sights(record, seat)
    claims = [entry["move"].partition(" as ")[2] for entry in record["moves"]]
    found, latest = [], 0
    for kind, text in received:
        for document in _documents(kind, text):
            step = document.get("step", latest) if isinstance(document, dict) else latest
            latest = max(latest, step)
            for path, word in _words(document):
                if path and path[-1] == "claim":
                    allowed = set(claims[:step])
                elif path and path[0] in PRESENT:
                    allowed = seen_at[step]
                else:
                    allowed = set().union(*seen_at[: step + 1])
                cards = CARD.findall(CLAIMED.sub("", word))
                found += [(kind, step, card) for card in cards if card not in allowed]
        if record["proof"]["seed"] in text and latest < len(record["moves"]):
            found.append((kind, latest, "seed"))
    return found
