"""Moves as strings."""

from games.rules.cards import Cards, is_card

LEAVE = "leave"
END = "end"
_SUIT_SIGNS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")


def tidy_card(word: str) -> str:
    """Normalises a card: `10h` and `T♥` become `TH`. Any other word is lower-cased."""
    card = word.upper().translate(_SUIT_SIGNS).replace("10", "T")
    return card if is_card(card) else word.lower()


def tidy_move(text: str) -> str:
    """Normalises the spacing and capitals of a typed move."""
    words = [tidy_card(word) for word in text.split()]
    if "AS" in words:
        words = _spelt_as_a_shape(words)
    return " ".join(words)


def _spelt_as_a_shape(words: list[str]) -> list[str]:
    """`AS` is the ace of spades, except where some game's move has the word `as`."""
    from games.rules import GAMES  # The games import this module.

    for game in GAMES.values():
        for shape in map(str.split, game.seat_moves):
            if len(shape) == len(words):
                pairs = list(zip(shape, words, strict=True))
                if all(wanted in ("_", word.lower()) for wanted, word in pairs):
                    return [word if wanted == "_" else wanted for wanted, word in pairs]
    return words


def parse(move: str) -> tuple[str, Cards]:
    """A move's shape and cards: `put 4C on 9H` has the shape `put _ on _` and two cards."""
    words = move.split(" ")
    if "_" in words:
        return "", ()
    shape = " ".join("_" if is_card(word) else word for word in words)
    return shape, tuple(word for word in words if is_card(word))
