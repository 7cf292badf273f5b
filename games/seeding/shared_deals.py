"""The demo club's daily deals and duels."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from accounts.models import Member
from games.catalog import CATALOG
from games.deals import attempts, daily, duels
from games.deals.standings import today
from games.models import Attempt, SharedDeal
from games.seeding.plan import DemoMember, DemoPlan
from games.seeding.staging import Staging


def stage_shared_deals(
    plan: DemoPlan, members: Mapping[str, Member], players: Mapping[int, DemoMember], chance: Random
) -> None:
    now = timezone.now()

    def play(deal: SharedDeal, name: str, end: datetime) -> None:
        staging = Staging(attempts.begin(deal, members[name]), players, chance)
        staging.play(None)
        staging.backdate(end)
        attempts.keep_result(staging.table)  # Again, with the simulated times.

    for days_ago, names in enumerate(plan.daily):
        day = today() - timedelta(days=days_ago)
        for game in CATALOG:
            if not days_ago:
                for name in names:
                    play(daily.daily_deal(game), name, now)
            elif not SharedDeal.objects.filter(game=game, day=day).exists():
                # A past day cannot be played, so it is staged as a duel and then given its day.
                deal = SharedDeal.objects.create(
                    game=game, deadline=now + timedelta(days=1), **daily.usual_table(game)
                )
                for name in names:
                    Attempt.objects.create(deal=deal, member=members[name])
                    play(deal, name, now - timedelta(days=days_ago))
                past = {"day": day, "deadline": None, "closed": True, "announced": True}
                SharedDeal.objects.filter(pk=deal.pk).update(**past)
    for duel in plan.duels:
        by, *friends = duel.players
        deal = duels.challenge(members[by], friends, game=duel.game)
        SharedDeal.objects.filter(pk=deal.pk).update(created_at=now - timedelta(hours=1))
        for name in duel.players[: duel.played]:
            play(deal, name, now)
