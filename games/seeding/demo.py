"""The demo club."""

import secrets
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from games.access.caller import Caller
from games.engine.table import Table
from games.history.reviews.asking import ask_for_review
from games.models.match import new_match_id
from games.results.rebuild import rebuild_results
from games.seeding.lobby import fill_lobby
from games.seeding.plan import DemoMember, DemoNight, DemoPlan, DemoTable
from games.seeding.shared_deals import stage_shared_deals
from games.seeding.staging import Staging
from games.seeding.tournaments import stage_tournament
from games.tables.hosting import hand_over
from games.tables.open_tables import join, open_table
from games.tables.play_on import play_on

EVENING_HOURS = (17, 22)


@transaction.atomic
def make_demo_club(plan: DemoPlan, progress: Callable[[int, int], object]) -> None:
    """Seeds the club in one transaction, so that a running club's timers cannot interfere."""
    now, chance = timezone.now(), Random()
    joined_at = now - timedelta(weeks=plan.weeks + 2)
    members = {
        each.name: Member.objects.create_user(
            each.name, each.email, is_demo=True, joined_at=joined_at
        )
        for each in plan.members
    }
    players = {members[each.name].pk: each for each in plan.members}
    finished = [table for table in plan.finished for _ in range(table.count)]
    chance.shuffle(finished)
    ends = [*_evenings(now, plan.weeks, len(finished), chance), *(now for _ in plan.running)]
    for done, (planned, end) in enumerate(zip([*finished, *plan.running], ends, strict=True), 1):
        staging = Staging(_seat(planned, members), players, chance)
        staging.play(planned.moves)
        staging.backdate(end)
        progress(done, len(ends))
    for night in plan.nights:
        _stage_night(night, members, players, chance)
    for planned in plan.open:
        _seat(planned, members)
    for tournament in plan.tournaments:
        stage_tournament(tournament, members, players, chance)
    stage_shared_deals(plan, members, players, chance)
    if plan.lobby:
        fill_lobby(plan.lobby, members)
    rebuild_results()  # Again, in the order of the backdated times.
    first = members[plan.members[0].name]
    for seat in first.seats.exclude(place=None).order_by("-ended_at")[:1]:
        ask_for_review(seat.match, first)


def set_new_password(plan: DemoPlan) -> str:
    """Gives all demo members one password. It is random, as the club may be on the internet."""
    password = new_match_id()
    _demo_members(plan).update(password=make_password(password))
    return password


def is_seeded(plan: DemoPlan) -> bool:
    return _demo_members(plan).exists()


def _demo_members(plan: DemoPlan) -> QuerySet[Member]:
    emails = [member.email for member in plan.members]
    return Member.objects.filter(is_demo=True, email__in=emails)


def _seat(planned: DemoTable, members: Mapping[str, Member]) -> Table:
    host, *guests = (members[name] for name in planned.players)
    bots = [(bot, "") for bot in planned.bots]
    table = open_table(host, planned.setup, entropy=secrets.token_hex(16), bots=bots)
    for guest in guests:
        table = join(table.id, guest, secrets.token_hex(16))
    if planned.stand_in:
        table = hand_over(table.id, Caller(members[planned.stand_in].pk))
    return table


def _stage_night(
    night: DemoNight,
    members: Mapping[str, Member],
    players: Mapping[int, DemoMember],
    chance: Random,
) -> None:
    played = [Staging(_seat(night.first, members), players, chance)]
    played[0].play(None)
    for game in night.then:
        for name in night.first.players:
            table = play_on(played[-1].table.id, members[name], secrets.token_hex(16), game=game)
        played.append(Staging(table, players, chance))
        played[-1].play(None)
    (end,) = _evenings(timezone.now(), 1, 1, chance)
    for staging in reversed(played):
        staging.backdate(end)
        end -= timedelta(seconds=staging.now, minutes=2)


def _evenings(now: datetime, weeks: int, count: int, chance: Random) -> list[datetime]:
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    return sorted(
        today + timedelta(days=-chance.randint(1, 7 * weeks), hours=chance.uniform(*EVENING_HOURS))
        for _ in range(count)
    )
