"""High Card's bots."""

from games.bots.contract import Choice
from games.rules.cards import rank


def plain(sight, chance):
    return Choice(chance.choice(sight.legal))


def sharp(sight, chance):
    best = min if sight.options["low_wins"] else max
    card = best((move.removeprefix("show ") for move in sight.legal), key=rank)
    return Choice(f"show {card}", "best_card", {"card": card})
