"""Choosing a bot."""

from typing import Any, Self

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.bots import BOTS
from games.bots.ladder import RUNGS
from games.rules.contract import Game
from games.tables.ladder import Climb, Rung, own_climbs
from games.wording.bots import BOT_NAMES

_LAST_CHOICE = "last_bot"
NEXT_RUNG = "ladder"
# A session can remember a bot that the forms do not offer.
_NEAREST_ANIMAL = {"plain": "badger", "sharp": "owl"}


def rung_for(climb: Climb | None, choice: str) -> Rung | None:
    """The rung that a choice stands for, if it is one."""
    if climb and choice == NEXT_RUNG:
        return climb.next
    return next((rung for rung in climb.rungs if rung.bot == choice), None) if climb else None


def bot_for(member_id: int, game: Game[Any], choice: str = NEXT_RUNG) -> str:
    """The bot that a choice stands for. A game with no ladder has its plain bot for any rung."""
    if choice == NEXT_RUNG and (rung := rung_for(own_climbs(member_id)[game.key], choice)):
        return rung.bot
    return choice if choice in BOTS[game.key] else "plain"


class BotForm(forms.Form):
    bot = forms.ChoiceField(
        label=_("Kind of bot"),
        choices=[(NEXT_RUNG, _("Next on your ladder")), *((bot, BOT_NAMES[bot]) for bot in RUNGS)],
        initial=NEXT_RUNG,
    )

    @classmethod
    def as_last_time(cls, request: HttpRequest) -> Self:
        last = request.session.get(_LAST_CHOICE, {})
        bot = last.get("bot", NEXT_RUNG)
        return cls(initial=last | {"bot": _NEAREST_ANIMAL.get(bot, bot)})

    def remember(self, request: HttpRequest) -> None:
        request.session[_LAST_CHOICE] = request.session.get(_LAST_CHOICE, {}) | self.cleaned_data

    def chosen_for(self, game: Game[Any], member_id: int) -> str:
        return bot_for(member_id, game, self.cleaned_data["bot"])


class PracticeForm(BotForm):
    private = forms.BooleanField(label=_("Private: only you see the match"), required=False)
