"""Weekly evenings, as 0.2.0 stored them, become series."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.models import Series, Tournament
from games.tournaments import organising
from tests.support.matches import new_member, new_members
from tests.support.tournaments import states


def at(day, hour=18):
    return datetime(2027, 3, day, hour, tzinfo=UTC)


def test_chains_become_series_with_the_regulars_that_they_had_lost(clock):
    organiser = new_member(time_zone="Europe/Stockholm", time_zone_known=True)
    keen, slow, late, gone, removed, busy = new_members(6)
    connection.check_constraints()
    before, executor = ("games", "0018_was_listed"), MigrationExecutor(connection)
    old = executor.migrate([before]).apps.get_model("games", "Tournament").objects

    def week(previous, starts_at, status, entrants=(), **more):
        sizes = {"table_size": 3, "round_count": 2, "gap_seconds": 60, "weekly": True}
        made = old.create(
            name="Fredag",
            kind="evening",
            organiser_id=organiser.pk,
            games=["stop-the-bus"],
            options={"stop-the-bus": {"tokens": 2}},
            previous=previous,
            starts_at=starts_at,
            status=status,
            **sizes | more,
        )
        for member, state in dict(entrants).items():
            made.entrants.create(member_id=member.pk, state=state)
        return made

    field = dict.fromkeys([keen, slow, late], "entered")
    played = week(None, at(4), "finished", field | {gone: "left", removed: "removed", busy: "left"})
    unanswered = dict.fromkeys([slow, gone, removed], "invited")
    called_off = week(played, at(11), "cancelled", unanswered | {keen: "entered"})
    moved = week(called_off, at(16, 17), "planned", {keen: "invited"})
    stopped = week(week(None, at(1), "finished"), None, "planned", weekly=False)
    single = week(None, at(9), "planned", weekly=False)
    invitation = Notice.objects.create(
        member=keen,
        channel="mail",
        kind="tournament_invited",
        topic=f"tournament:{moved.pk}",
        params={"name": "Fredag", "starts_at": at(18).isoformat()},
        send_at=at(16),
        next_try_at=at(16),
    )
    connection.check_constraints()
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    series = Series.objects.get(is_going=True)
    assert (series.next_day, series.hour) == (date(2027, 3, 23), time(18))
    assert (series.time_zone, series.weeks.count()) == ("Europe/Stockholm", 3)
    assert Series.objects.get(is_going=False).weeks.filter(pk=stopped.pk).exists()
    single = Tournament.objects.get(pk=single.pk)
    assert (single.series, single.time_zone) == (None, "Europe/Stockholm")
    regulars = dict.fromkeys([keen, slow, late, busy], "invited")
    assert states(Tournament.objects.get(pk=moved.pk)) == regulars
    invitation.refresh_from_db()
    assert invitation.send_at == at(16, 17) - timedelta(days=2)
    assert words_for(invitation).text == "Starts Tue 16 Mar 17:00 UTC."
    organising.end(moved.pk, organiser)
    following = Tournament.objects.get(previous=moved.pk)
    assert (following.starts_at, following.options) == (at(23, 17), moved.options)
    assert states(following) == regulars
