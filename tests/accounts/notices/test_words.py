import pytest
from django.utils import translation

from accounts.models import Member, Notice
from accounts.notices.kinds import KINDS, words_for
from games.engine.notices.words import TableNotice
from tests.support.mail_server import html_of, text_of
from tests.support.notices import DAY, NOON, queue, send

BY = {"deadline": (NOON + DAY).isoformat(), "times_out": True}
TIME = "Saturday 6 March at 12:00 UTC"
CASES = [
    ("match_started", {"players": [], "bots": 1}, "has started", "At the table: 1 bot."),
    ("match_started", {"players": ["A", "B", "C", "D"]}, "has started", ": A, B, C and D."),
    ("your_turn", {"deadline": None, "players": ["Bo"]}, "Your turn", "At the table: Bo."),
    ("your_turn", {**BY, "hold": True}, "your answer", f"by {TIME}, or it is allowed."),
    ("your_turn", {**BY, "forfeits": True}, "Your turn", "or you forfeit your seat."),
    ("reminder", BY, "running out", f"Move by {TIME}, or a move is made for you."),
    ("reminder", {**BY, "times_out": False}, "are waiting", f"Please move by {TIME}."),
    ("reminder", {**BY, "times_out": False, "hold": True}, "running out", "it is allowed."),
    ("nudged", {"by": "Bo", "players": ["Bo"]}, "Bo is waiting for you", "At the table: Bo."),
    ("turn_missed", {"misses_left": 1}, "You missed a turn", "the next turn too, you forfeit"),
    ("turn_missed", {"misses_left": 2}, "You missed a turn", "the next 2 turns too"),
    ("turn_missed", {"forfeited": True}, "You forfeited", "too many turns in a row"),
    ("turn_missed", {"stand_in": True}, "The stand-in plays", "take your seat back"),
    ("match_waits", {"until": BY["deadline"]}, "waits for somebody", f"by {TIME}, it is cancelled"),
    ("match_over", {"place": 1, "seats": 4}, "You won", "place 1 of 4"),
    ("match_over", {"place": 3, "seats": 4}, "is over", "place 3 of 4"),
    ("match_over", {"place": None, "seats": 4}, "was cancelled", "no result"),
    ("cancel_offered", {}, "offers to cancel", "If every player agrees"),
    ("table_full", {}, "is full", "waiting for you to start"),
    ("table_closed", {}, "was closed", "did not start in time"),
    ("invited", {"by": "Bo", "live": True}, "Bo invites you", "live match"),
    ("invited", {"by": "Bo", "live": False}, "Bo invites you", "correspondence match"),
    ("invitation_answered", {"by": "Bo", "accepted": True}, "Bo accepted", "starts when"),
    ("invitation_answered", {"by": "", "accepted": False}, "Former member declined", "else"),
]


def test_every_kind_has_words():
    assert set(KINDS) >= set(TableNotice) == {kind for kind, *_ in CASES}


@pytest.mark.parametrize(("kind", "params", "title", "text"), CASES)
def test_a_notice_says_what_happened_and_what_follows(kind, params, title, text):
    notice = Notice(kind=kind, params={"game": "Bluffstopp", **params})
    with translation.override("en"):
        words = words_for(notice)
    assert title in words.title
    assert "Bluffstopp" in words.title
    assert text in words.text


def test_words_follow_the_recipient_as_they_are_at_sending_time(anna, mail_server, phone):
    queue(anna, "your_turn", deadline=NOON + DAY)
    Member.objects.update(browser_language="sv", time_zone="America/Sao_Paulo")
    with translation.override("fr"):
        send()

    mail = mail_server.messages[0]
    assert '<html lang="sv">' in html_of(mail)
    for text in (text_of(mail), phone.pushes[0].message["body"]):
        assert "lördag 6 mars" in text
        assert "09:00 UTC-03" in text
