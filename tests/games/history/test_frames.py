from django.utils import timezone

from games.history.frames import frames_of
from games.models import Match, Move
from games.rules.events import event
from tests.support.matches import new_members, play_step, started_match


def test_a_move_that_the_host_had_made_is_told_from_a_missed_turn(clock):
    match = Match.objects.get(pk=started_match("stop-the-bus", new_members(3)))
    revision = play_step(match.id).revision
    play_step(match.id)
    Move.objects.update(missed=True)
    moved_for = [event("moved_for", None, seat=1, by=0)]
    match.events.create(step=1, revision=revision, at=timezone.now(), events=moved_for)
    _, made, missed = frames_of(match, None, "none", 0)["frames"]
    assert made["events"][-1] == {"code": "moved_for", "seat": 1, "by": 0}
    assert "moved_for" not in [each["code"] for each in missed["events"]]
