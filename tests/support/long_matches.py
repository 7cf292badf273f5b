"""Logs and chats that are longer than one message holds."""

from datetime import timedelta

from games.access.caller import Caller
from games.models import ChatLine
from games.tables import chat
from tests.support.matches import play_step, table_of


def play_steps(match_id, steps):
    for _ in range(steps):
        assert play_step(match_id).status == "playing"


def say_lines(match_id, texts):
    speaker = Caller(table_of(match_id).members[1])
    for text in texts:
        chat.say(match_id, speaker, text)
        latest = ChatLine.objects.filter(match=match_id).latest("revision")
        latest.at -= timedelta(minutes=1)  # Out of the way of the limit on fast talk.
        latest.save()
