"""Stop the Bus in a row of the lobby."""

from django.utils.translation import gettext

from games.card_names import card_text
from games.catalog.entry import Glimpse


def glance(seen: Glimpse) -> list[str]:
    return [
        gettext("Deal %(deal)s") % {"deal": seen.view["deal"]},
        gettext("Tokens: %(score)s") % {"score": seen.score("tokens")},
        *filter(None, [_last_move(seen)]),
    ]


def _last_move(seen: Glimpse) -> str:
    events = {happened["code"]: happened for happened in seen.last_move}
    if showdown := events.get("showdown"):
        if showdown["spared"]:
            return gettext("Nobody lost a token")
        names = ", ".join(seen.names[seat] for seat in showdown["lowest"])
        return gettext("Lowest hand: %(names)s") % {"names": names}
    words = {
        "stop": gettext("%(name)s stopped the bus"),
        "swap": gettext("%(name)s swapped %(gave)s for %(took)s"),
        "swap_all": gettext("%(name)s swapped all three"),
        "stand": gettext("%(name)s kept their hand"),
        "leave": gettext("%(name)s left the match"),
    }
    code = next((code for code in words if code in events), None)
    if code is None:
        return ""
    facts = {"name": seen.names[events[code]["seat"]]}
    if code == "swap":
        facts |= {side: card_text(events[code][side]) for side in ("gave", "took")}
    return words[code] % facts
