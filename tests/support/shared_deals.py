"""Daily deals and duels for tests."""

from contextlib import suppress

from accounts.models import Member
from games.deals import attempts, daily
from games.deals.standings import today
from games.models import SharedDeal
from games.refusals import Refusal
from tests.support.matches import play_out, play_step, table_of


def fixed_deal(game, seed="a fixed seed"):
    """Today's, with cards that are the same in every run."""
    return SharedDeal.objects.create(game=game, day=today(), seed=seed, **daily.usual_table(game))


def played(deal, member):
    """The id of the member's try, played to its end as the plain bot would."""
    return play_out(attempts.begin(deal, member).id).id


def play_daily_deals(name, games):
    """In a real club, whose worker may make a bot's move first."""
    for game in games:
        match_id = daily.play_today(game, Member.objects.get(name=name)).id
        while table_of(match_id).wait:
            with suppress(Refusal):
                play_step(match_id)
