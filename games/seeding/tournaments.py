"""The demo club's evenings and leagues, played through the real actions."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from accounts.models import Member
from games.engine.reading import read_table
from games.models import Match, Tournament
from games.seeding.plan import DemoMember, DemoTournament
from games.seeding.staging import Staging
from games.tournaments import entering, lifecycle, organising
from games.tournaments.rounds import make_round

EVENING_ROUND = timedelta(minutes=15)


def stage_tournament(
    demo: DemoTournament,
    members: Mapping[str, Member],
    players: Mapping[int, DemoMember],
    chance: Random,
) -> None:
    now = timezone.now()
    starts_at = (now + timedelta(days=demo.days)).replace(hour=18, minute=0, second=0)
    to_come = starts_at > now
    plan = replace(demo.plan, starts_at=starts_at if to_come else None)
    tournament = organising.create(members[demo.players[0]], plan)
    for name in demo.players:
        entering.join(tournament.pk, members[name])
        if tournament.is_evening and not to_come:
            entering.check_in(tournament.pk, members[name])
    if not to_come:
        with lifecycle.changing(tournament.pk) as tournament:
            _play_until(now, starts_at, tournament, players, chance)


def _play_until(
    now: datetime,
    starts_at: datetime,
    tournament: Tournament,
    players: Mapping[int, DemoMember],
    chance: Random,
) -> None:
    each = EVENING_ROUND if tournament.is_evening else timedelta(seconds=tournament.gap_seconds)
    at = starts_at
    while at < now and tournament.rounds.count() < tournament.last_round:
        make_round(tournament)
        round_ = tournament.rounds.latest("number")
        round_.started_at, at = at, at + each
        round_.ended_at = min(at, now)
        round_.save()
        for match in Match.objects.filter(fixture__round=round_):
            staging = Staging(read_table(match.pk).table, players, chance)
            staging.play(None)
            staging.backdate(round_.ended_at)
    tournament.starts_at, tournament.next_round_at = starts_at, at
    if tournament.rounds.count() == tournament.last_round:
        lifecycle.end(tournament)
        tournament.ended_at = min(at, now)
