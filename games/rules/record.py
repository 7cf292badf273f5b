"""Checks the record of a match. docs/programmers/records.md describes the format."""

from json import dumps
from typing import Any

from games.rules import GAMES
from games.rules.cards import Cards, is_card
from games.rules.contract import Game, Refused
from games.rules.events import Json
from games.rules.fair_shuffle import METHOD, commitment, fair_shuffle, shuffle_key
from games.rules.notation import tidy_card, tidy_move
from games.rules.options import BadSetup
from games.rules.replay import RecordedShuffles, WrongShuffle

FORMAT = 1


class BadRecord(ValueError):
    """The record is invalid. The message names the cause."""


class BadMove(BadRecord):
    """The rules refuse a move; `number` counts from 1."""

    def __init__(self, number: int, move: str, code: str) -> None:
        super().__init__(f"move {number}: {_quoted(move)}")
        self.code = code


def check_record(record: object) -> None:
    """Raises BadRecord unless this is a whole, legal match with the right places."""
    if not isinstance(record, dict):
        raise BadRecord("a record is one JSON object")
    game = _game(record)
    seats = len(_list(record, "seats", str, "names"))
    options = record.get("options", {})
    if not isinstance(options, dict):
        raise BadRecord('"options" must be an object')
    texts = _list(record, "shuffles", str, "strings of cards")
    shuffles = RecordedShuffles([_cards(text, number) for number, text in enumerate(texts, 1)])
    moves = _list(record, "moves", object, "moves")
    try:
        state, _ = game.start(seats, options, shuffles)
    except (BadSetup, WrongShuffle) as error:
        raise BadRecord(str(error)) from None
    for number, entry in enumerate(moves, 1):
        seat, move = _move(entry, number, seats)
        try:
            state, _ = game.apply(state, seat, move, shuffles)
        except Refused as refusal:
            raise BadMove(number, move, refusal.code) from None
        except WrongShuffle as error:
            raise BadRecord(f"move {number}: {error}") from None
    if state.places is None:
        raise BadRecord(f"the match is unfinished after its {len(moves)} moves")
    if shuffles.used < len(texts):
        raise BadRecord(f"{len(texts)} shuffles are listed, but the match needs {shuffles.used}")
    if _list(record, "places", int, "whole numbers") != list(state.places):
        raise BadRecord(f"the places are wrong: the moves give {list(state.places)}")
    if record.get("proof") is not None:
        _check_proof(record["proof"], seats, shuffles)


def _game(record: Json) -> Game[Any]:
    if "format" not in record:
        raise BadRecord('not the record of a match: "format" is missing')
    if (found := _whole_number(record, "format")) != FORMAT:
        raise BadRecord(f'"format" is {_quoted(found)}; this version reads {FORMAT}')
    key = record.get("game")
    if not isinstance(key, str) or key not in GAMES:
        raise BadRecord(f'"game" is {_quoted(key)}; the games are {", ".join(GAMES)}')
    game = GAMES[key]
    if (rules := _whole_number(record, "rules")) != game.version:
        raise BadRecord(f'"rules" is {_quoted(rules)}; this version knows {game.version}')
    return game


def _whole_number(record: Json, key: str) -> int:
    value = record.get(key, 1)
    if type(value) is not int:
        raise BadRecord(f'"{key}" must be a whole number without quotes, not {_quoted(value)}')
    return value


def _list(record: Json, key: str, kind: type, of_what: str) -> list[Any]:
    if key not in record:
        raise BadRecord(f'"{key}" is missing')
    items = record[key]
    if not isinstance(items, list) or not all(kind in (object, type(item)) for item in items):
        raise BadRecord(f'"{key}" must be a list of {of_what}')
    return items


def _cards(text: str, number: int) -> Cards:
    cards = tuple(tidy_card(word) for word in text.split())
    for card in cards:
        if not is_card(card):
            raise BadRecord(f"shuffle {number}: {_quoted(card)} is not a card")
    return cards


def _move(entry: object, number: int, seats: int) -> tuple[int | None, str]:
    if not isinstance(entry, dict) or "seat" not in entry or not isinstance(entry.get("move"), str):
        raise BadRecord(f'move {number}: must be an object with a "seat" and a string "move"')
    seat = entry["seat"]
    if seat is not None and (type(seat) is not int or not 0 <= seat < seats):
        raise BadRecord(f"move {number}: there is no seat {_quoted(seat)}")
    return seat, tidy_move(entry["move"])


def _check_proof(proof: object, seats: int, shuffles: RecordedShuffles) -> None:
    if not isinstance(proof, dict) or proof.get("method") != METHOD:
        raise BadRecord(f'"proof" must be an object whose "method" is "{METHOD}"')
    seed, entropy = proof.get("seed"), _list(proof, "entropy", str, "strings")
    if not isinstance(seed, str) or not "".join([seed, *entropy]).isascii():
        raise BadRecord('the proof\'s "seed" and "entropy" must be ASCII strings')
    if len(entropy) != seats:
        raise BadRecord('the proof needs one "entropy" for each seat')
    if commitment(seed) != proof.get("commitment"):
        raise BadRecord("the proof's seed does not match its commitment")
    key = shuffle_key(seed, entropy)
    for number, order in enumerate(shuffles.shuffles):
        if fair_shuffle(key, number, order) != order:
            raise BadRecord(f"shuffle {number + 1} does not follow from the proof")


def _quoted(value: object) -> str:
    """A value from the file, quoted for an error message: short and on one line."""
    if isinstance(value, list | dict):
        return "a list or object"
    text = dumps(value, ensure_ascii=not str(value).isprintable())
    return text if len(text) <= 40 else text[:39] + "…"
