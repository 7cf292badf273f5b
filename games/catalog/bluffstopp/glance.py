"""Bluffstopp in a row of the lobby."""

from django.utils.translation import gettext

from games.card_names import card_text
from games.catalog.entry import Glimpse


def glance(seen: Glimpse) -> list[str]:
    facts = []
    if seen.options["first_to"] or seen.options["deals"] > 1:
        facts.append(gettext("Deal %(deal)s") % {"deal": seen.view["deal"]})
        facts.append(gettext("Deals won: %(score)s") % {"score": seen.score("wins")})
    facts.append(gettext("Cards: %(score)s") % {"score": seen.score("cards")})
    return [*facts, _last_move(seen)] if seen.last_move else facts


def _last_move(seen: Glimpse) -> str:
    move = seen.last_move[0]
    facts = {"name": seen.names[move["seat"]]}
    if move["code"] == "lay":
        return gettext("%(name)s said %(claim)s") % (facts | {"claim": card_text(move["claim"])})
    if move["code"] == "challenge":
        if move["loser"] == move["seat"]:
            return gettext("%(name)s challenged, and lost") % facts
        return gettext("%(name)s caught a bluff") % facts
    if move["code"] == "pass":
        return gettext("%(name)s passed") % facts
    return gettext("%(name)s left the match") % facts
