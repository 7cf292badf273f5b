"""Stop the Bus in words: its house rules, its refusals and the coach's reasons."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.entry import HeadStartWords, OptionWords, ToTheEnd

OPTIONS = {
    "tokens": OptionWords(
        _("Tokens"),
        _("The lowest hand loses one. The last player with a token wins."),
    ),
    "stand_on_last_turn": OptionWords(
        _("Stand on the last turn"),
        _("Once somebody has stopped the bus, you may keep your hand and not swap."),
    ),
    "swap_all": OptionWords(
        _("Swap all three"),
        _("Instead of one card, you may swap your whole hand for the middle."),
    ),
    "stake": OptionWords(
        _("Stake"),
        _("The points that a token stands for. The club handles no money."),
        {0: _("None")},
        fold=_("Play for a stake"),
    ),
    "deals": OptionWords(
        _("Deals, with nobody out"),
        _("Everybody plays to the end, and starts with a token for each deal. Most tokens win."),
        {None: _("Off")},
        replaces=("tokens", "stake"),
    ),
}

TO_THE_END = ToTheEnd(
    "deals", 10, _("Nobody goes out. Whoever keeps most tokens wins."), head_starts=(1, 2, 3)
)

HEAD_START = HeadStartWords(
    _("A player with a head start begins with more tokens."),
    lambda count: (
        ngettext("%(count)d more token", "%(count)d more tokens", count) % {"count": count}
    ),
    sign="+",
    sizes=(1, 2, 4, 6),
)

BAD_SETUPS = {"stake": _("there is no stake with a head start, or when nobody goes out.")}

ORDERS = {
    "last_swap": OptionWords(
        _("Make my last swap for me"),
        _(
            "Once somebody has stopped the bus, the club makes the swap that gives you the best "
            "hand, or stands if that is allowed and better."
        ),
    ),
}

REFUSALS = {
    "not_in_middle": _("That card is not in the middle."),
    "already_stopped": _("The bus has already been stopped in this deal."),
    "must_swap": _("After your first turn of a deal you must swap to stop the bus."),
    "cannot_swap_all": _("At this table you swap one card at a time."),
    "cannot_stand": _("You can only stand on your last turn, at a table that allows it."),
}

REASONS = {
    "stop_now": _("Stop now: your chance to keep your token is about %(tenths)s in 10."),
    "stand": _("No swap would leave you safer."),
    "take_the_middle": _("Taking all three leaves you safer than any single swap."),
    "build": _("Taking the %(take)s gives your best hand, but it is too early to stop."),
    "best_last_swap": _("Taking the %(take)s gives your best hand for the showdown."),
    "least_harm": _("You have to swap, and giving up the %(give)s costs you least."),
    "leaves_little": _("Not your best hand now, but it leaves the others less in the middle."),
    # Only a review gives the rest, as they compare two moves.
    "has_pair": _("This way you have a pair, which is a better hand."),
    "has_flush": _("This way you have a flush, which is a better hand."),
    "has_run": _("This way you have a run, which is a better hand."),
    "has_running_flush": _("This way you have a running flush, which is a better hand."),
    "has_three_of_a_kind": _("This way you have three of a kind, which is a better hand."),
    "too_weak_to_stop": _("Without even a pair, it is too early to stop the bus."),
    "time_to_improve": _("If you do not stop yet, you may get to swap again."),
    "stop_in_time": _("Stop now, and the others get only one more turn to beat you."),
    "higher_pair": _("This way your pair is higher."),
    "higher_top_card": _("This way your best card is higher."),
    "higher_cards": _("This way your other cards are higher, and that can decide it."),
    "keeps_away": _("Do not leave the %(card)s in the middle: another player took the %(take)s."),
    "aims_at_run": _("This aims at a run: the %(card)s and the %(other)s need only one more card."),
    "aims_at_flush": _(
        "This aims at a flush: the %(card)s and the %(other)s need only one more card."
    ),
    "helps_next_less": _("This way the cards in the middle help the next player less."),
}

LADDER = {
    "chick": _("Swaps whatever catches its eye."),
    "rabbit": _("Knows a good hand, but is easily distracted."),
    "badger": _("Plays steadily, and slips now and then."),
    "fox": _("Always takes the best swap, and stops as soon as it has a pair."),
    "owl": _("Remembers every swap, and works out when to stop."),
}
