"""Stress in words: its house rules, its refusals and the coach's reasons."""

from django.utils.translation import gettext_lazy as _

from games.catalog.entry import OptionWords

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
}

LADDER = {
    "chick": _("Leaves you plenty of time to look for your cards."),
    "rabbit": _("Plays a card every two or three seconds."),
    "badger": _("Keeps a steady pace, with any card that fits."),
    "fox": _("Is quick, and sometimes blocks your card."),
    "owl": _("Plays nearly two cards a second, and plans its runs."),
}
