"""Daily deals and duels for tests."""

from games.actions import attempts, daily
from games.models import SharedDeal
from games.queries.shared_deals import today
from tests.support.matches import play_out


def fixed_deal(game, seed="a fixed seed"):
    """Today's, with cards that are the same in every run."""
    return SharedDeal.objects.create(game=game, day=today(), seed=seed, **daily.usual_table(game))


def played(deal, member):
    """The id of the member's try, played to its end as the plain bot would."""
    return play_out(attempts.begin(deal, member).id).id
