"""Stop the Bus in words: its house rules, its refusals and the coach's reasons."""

from django.utils.translation import gettext_lazy as _

from games.catalog.entry import OptionWords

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
    ),
}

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
    "stop_now": _("Stop now: about %(percent)s times in 100, your hand will not be the lowest."),
    "stand": _("No swap would leave you safer."),
    "take_the_middle": _("Taking all three leaves you safer than any single swap."),
    "build": _("Taking the %(take)s gives your best hand, but it is too early to stop."),
    "best_last_swap": _("Taking the %(take)s gives your best hand for the showdown."),
    "least_harm": _("You have to swap, and giving up the %(give)s costs you least."),
    "leaves_little": _("Not your best hand now, but it leaves the others less in the middle."),
}

LADDER = {
    "chick": _("Swaps whatever catches its eye."),
    "rabbit": _("Knows a good hand, but is easily distracted."),
    "badger": _("Plays steadily, and slips now and then."),
    "fox": _("Always takes the best swap, and stops as soon as it has a pair."),
    "owl": _("Remembers every swap, and works out when to stop."),
}
