"""Choosing a bot."""

from typing import Any, Self

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.bots.pace import DEFAULT_SPEED
from games.pages.forms.tiles import Tiles
from games.rules.contract import Game
from games.wording.bots import BOT_LABELS, SPEED_LABELS

_LAST_CHOICE = "last_bot"


class BotForm(forms.Form):
    bot = forms.ChoiceField(
        label=_("Kind of bot"),
        choices=[(key, label.name) for key, label in BOT_LABELS.items()],
        initial="plain",
        widget=Tiles({key: label.description for key, label in BOT_LABELS.items()}),
    )
    speed = forms.ChoiceField(
        label=_("Speed"),
        choices=[(key, label.name) for key, label in SPEED_LABELS.items()],
        initial=DEFAULT_SPEED,
        required=False,
    )

    @classmethod
    def as_last_time(cls, request: HttpRequest) -> Self:
        return cls(initial=request.session.get(_LAST_CHOICE))

    def remember(self, request: HttpRequest) -> None:
        chosen = {name: value for name, value in self.cleaned_data.items() if value != ""}
        request.session[_LAST_CHOICE] = request.session.get(_LAST_CHOICE, {}) | chosen

    def chosen_for(self, game: Game[Any]) -> tuple[str, str]:
        """The chosen bot and its speed. Only a game without turns has a speed."""
        return self.cleaned_data["bot"], "" if game.has_turns else self.cleaned_data["speed"]


class PracticeForm(BotForm):
    private = forms.BooleanField(label=_("Private: only you see the match"), required=False)
