"""Cards in words and signs, in the active language."""

from django.utils.translation import gettext, pgettext_lazy

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
RANK_NAMES = {
    "2": pgettext_lazy("card rank", "two"),
    "3": pgettext_lazy("card rank", "three"),
    "4": pgettext_lazy("card rank", "four"),
    "5": pgettext_lazy("card rank", "five"),
    "6": pgettext_lazy("card rank", "six"),
    "7": pgettext_lazy("card rank", "seven"),
    "8": pgettext_lazy("card rank", "eight"),
    "9": pgettext_lazy("card rank", "nine"),
    "T": pgettext_lazy("card rank", "ten"),
    "J": pgettext_lazy("card rank", "jack"),
    "Q": pgettext_lazy("card rank", "queen"),
    "K": pgettext_lazy("card rank", "king"),
    "A": pgettext_lazy("card rank", "ace"),
}
SUIT_NAMES = {
    "C": pgettext_lazy("card suit", "clubs"),
    "D": pgettext_lazy("card suit", "diamonds"),
    "H": pgettext_lazy("card suit", "hearts"),
    "S": pgettext_lazy("card suit", "spades"),
}
RANK_LETTERS = {
    # Translators: the letter in the corner of the jack.
    "J": pgettext_lazy("card letter", "J"),
    # Translators: the letter in the corner of the queen.
    "Q": pgettext_lazy("card letter", "Q"),
    # Translators: the letter in the corner of the king.
    "K": pgettext_lazy("card letter", "K"),
    # Translators: the letter in the corner of the ace.
    "A": pgettext_lazy("card letter", "A"),
}


def rank_name(rank: str) -> str:
    return str(RANK_NAMES[rank])


def rank_text(rank: str) -> str:
    return "10" if rank == "T" else str(RANK_LETTERS.get(rank, rank))


def card_name(card: str) -> str:
    """`TH` is "ten of hearts"."""
    words = {"rank": RANK_NAMES[card[0]], "suit": SUIT_NAMES[card[1]]}
    return gettext("%(rank)s of %(suit)s") % words


def card_text(card: str) -> str:
    """`TH` is "10♥"."""
    return rank_text(card[0]) + SUIT_SIGNS[card[1]]
