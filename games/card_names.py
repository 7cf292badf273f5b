"""The released import path of games.wording.cards."""

from games.wording.cards import card_name, card_text, rank_name, rank_text

__all__ = ["card_name", "card_text", "rank_name", "rank_text"]
