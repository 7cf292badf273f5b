import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.membership import delete_member
from games import member_data
from games.engine.records import record_of
from games.models import Match
from games.rules.record import check_record
from tests.support.matches import new_members, play_out, started_match
from tests.support.tournaments import decide

pytestmark = pytest.mark.django_db


def matches_of(member):
    return list(member_data.games_data(member)["matches"])


def test_each_match_has_its_own_record_across_batches(monkeypatch):
    monkeypatch.setattr(member_data, "MATCHES_AT_A_TIME", 3)
    ann, bo = new_members(2)
    ids = [started_match("stop-the-bus", [ann, bo], bots, options={"tokens": 1}) for bots in (0, 1)]
    ids += [started_match("stress", [bo, ann]) for _ in range(3)]
    for match_id in ids[:2]:
        play_out(match_id)
    for match_id in ids[3:]:
        decide(match_id)
    found = matches_of(ann)
    assert [each["id"] for each in found] == ids
    assert found.pop(2)["record"] is None
    for each in found:
        check_record(each["record"])
        assert each["record"] == record_of(Match.objects.get(pk=each["id"]))
    delete_member(bo)
    assert matches_of(ann)[0]["record"]["seats"] == [ann.name, "Former member"]


def test_more_matches_take_no_more_queries():
    members, counts = new_members(2), []
    for _ in range(3):
        decide(started_match("stress", members))
        with CaptureQueriesContext(connection) as queries:
            matches_of(members[0])
        counts.append(len(queries))
    assert len(set(counts)) == 1
