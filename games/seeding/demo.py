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
from games.actions.reviews import ask_for_review
from games.actions.tables import join, open_table
from games.engine.table import Table
from games.models.match import new_match_id
from games.results.rebuild import rebuild_results
from games.seeding.lobby import fill_lobby
from games.seeding.plan import DemoTable, Plan
from games.seeding.shared_deals import stage_shared_deals
from games.seeding.staging import Staging
from games.seeding.tournaments import stage_tournament

EVENING_HOURS = (17, 22)


@transaction.atomic
def make_demo_club(plan: Plan, progress: Callable[[int, int], object]) -> None:
    """In one transaction: all or nothing, and a running club's timers cannot join in."""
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


def set_new_password(plan: Plan) -> str:
    """One for all the demo members. It is random, as the club may be open to the world."""
    password = new_match_id()
    _demo_members(plan).update(password=make_password(password))
    return password


def is_seeded(plan: Plan) -> bool:
    return _demo_members(plan).exists()


def _demo_members(plan: Plan) -> QuerySet[Member]:
    emails = [member.email for member in plan.members]
    return Member.objects.filter(is_demo=True, email__in=emails)


def _seat(planned: DemoTable, members: Mapping[str, Member]) -> Table:
    host, *guests = (members[name] for name in planned.players)
    bots = [(bot, "") for bot in planned.bots]
    table = open_table(host, planned.setup, entropy=secrets.token_hex(16), bots=bots)
    for guest in guests:
        table = join(table.id, guest, secrets.token_hex(16))
    return table


def _evenings(now: datetime, weeks: int, count: int, chance: Random) -> list[datetime]:
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    return sorted(
        today + timedelta(days=-chance.randint(1, 7 * weeks), hours=chance.uniform(*EVENING_HOURS))
        for _ in range(count)
    )
