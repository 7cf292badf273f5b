"""What a notice can be about, and the ways it can travel."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    MATCH_STARTED = "match_started", _("A match starts")
    YOUR_TURN = "your_turn", _("It is your turn")
    REMINDER = "reminder", _("Your time is running out")
    TURN_MISSED = "turn_missed", _("You missed a turn")
    MATCH_OVER = "match_over", _("A match is over")
    TABLE_CLOSED = "table_closed", _("Your table never filled")
    INVITED = "invited", _("You are invited to a table")
    INVITATION_ANSWERED = "invitation_answered", _("Your invitation is answered")


class Channel(models.TextChoices):
    MAIL = "mail", _("Email")
    PUSH = "push", _("Push")
