"""Stress in words: its house rules, its refusals and the coach's reasons."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.entry import HeadStartWords, OptionWords

OPTIONS = {
    "ace_wraps": OptionWords(
        _("Ace next to king"),
        _("The ace fits both a king and a two. Otherwise it fits a two only."),
    ),
    "empty_draw": OptionWords(
        _("Empty draw pile"),
        _("What happens when both are stuck and one has no card left to turn."),
        {
            "other_turns": _("Only the other player turns"),
            "reshuffle": _("Turn from the reserve"),
        },
    ),
}

HEAD_START = HeadStartWords(
    _("A player with a head start gives some of their cards to the other player."),
    lambda count: (
        ngettext("Gives away %(count)d card", "Gives away %(count)d cards", count)
        % {"count": count}
    ),
    sign="−",
    sizes=(3, 6, 9, 12),
)

REFUSALS = {
    "already_ready": _("You are already ready."),
    "not_stuck": _("Cards are only turned when both are ready and neither can play."),
    "misfit": _("That card does not fit there. Wait a second."),
    "covered": _("Another card got there first."),
    "not_on_a_pile": _("The card that you aimed at is not on a pile."),
}

REASONS = {
    "ready": _("The cards are turned once you are both ready."),
    "starts_run": _("The %(card)s starts a run: another of your cards fits on it."),
    "blocks": _("The %(card)s covers the card that your opponent needs."),
    "opens_nothing": _("Your opponent has nothing that fits on the %(card)s."),
    "opens_least": _("The %(card)s helps your opponent least."),
    "only_play": _("The %(card)s is your only card that fits."),
    # Only a review gives the rest, as they compare two moves.
    "longer_run": _("This way you can play %(count)s cards in a row."),
    "fewer_fit": _("This way fewer of your opponent’s cards fit."),
    "shorter_run": _("This way your opponent cannot play as many cards in a row."),
    "fewer_fit_later": _("This way fewer of your opponent’s cards can fit in the next few moves."),
    "more_fit_later": _("This way more of your cards can fit in the next few moves."),
    "keeps_variety": _("You have two alike. Play one, and keep cards that are different."),
}

LADDER = {
    "chick": _("Leaves you plenty of time to look for your cards."),
    "rabbit": _("Plays a card every two or three seconds."),
    "badger": _("Keeps a steady pace, with any card that fits."),
    "fox": _("Is quick, and sometimes blocks your card."),
    "owl": _("Plays nearly two cards a second, and plans its runs."),
}
