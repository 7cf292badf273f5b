"""Moves as strings."""

from games.rules.cards import Cards, is_card

LEAVE = "leave"
_SUIT_SIGNS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")


def tidy_card(word: str) -> str:
    """`10h` and `T♥` are `TH`. A word that is no card comes back in lower case."""
    card = word.upper().translate(_SUIT_SIGNS).replace("10", "T")
    return card if is_card(card) else word.lower()


def tidy_move(text: str) -> str:
    """A move in its one spelling, whatever the spacing and capitals that it was typed with."""
    words = [tidy_card(word) for word in text.split()]
    if len(words) == 4 and words[0] == "lay" and words[2] == "AS":
        words[2] = "as"  # The word between the cards, not the ace of spades.
    return " ".join(words)


def parse(move: str) -> tuple[str, Cards]:
    """`lay 4C as 9H` has the shape `lay _ as _` and two cards."""
    words = move.split(" ")
    if "_" in words:
        return "", ()
    shape = " ".join("_" if is_card(word) else word for word in words)
    return shape, tuple(word for word in words if is_card(word))
