"""Choosing a bot."""

from typing import Any, Self

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.bots import BOTS
from games.bots.pace import DEFAULT_SPEED
from games.queries.ladder import Climb, Rung, own_climbs
from games.rules.contract import Game
from games.wording.bots import BOT_NAMES, SPEED_NAMES

_LAST_CHOICE = "last_bot"
NEXT_RUNG = "ladder"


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
        choices=[(NEXT_RUNG, _("Next on your ladder")), *BOT_NAMES.items()],
        initial=NEXT_RUNG,
    )
    speed = forms.ChoiceField(
        label=_("Speed"),
        choices=list(SPEED_NAMES.items()),
        initial=DEFAULT_SPEED,
        required=False,
    )

    @classmethod
    def as_last_time(cls, request: HttpRequest) -> Self:
        return cls(initial=request.session.get(_LAST_CHOICE))

    def remember(self, request: HttpRequest) -> None:
        chosen = {name: value for name, value in self.cleaned_data.items() if value != ""}
        request.session[_LAST_CHOICE] = request.session.get(_LAST_CHOICE, {}) | chosen

    def chosen_for(self, game: Game[Any], member_id: int) -> tuple[str, str]:
        """The chosen bot and its speed."""
        return bot_for(member_id, game, self.cleaned_data["bot"]), self.cleaned_data["speed"]


class PracticeForm(BotForm):
    private = forms.BooleanField(label=_("Private: only you see the match"), required=False)
