"""Why a try may be played, but is not ranked."""

from django.db.models import Q

from games.engine.fixed_order import fits_fixed_order
from games.engine.records import moments
from games.engine.table import Table
from games.models import Attempt, Match, SharedDeal, Visibility
from games.models.match import ANYBODY
from games.models.shared_deals import Unranked


def fault_of_origin(played: Table) -> str:
    """Why an ordinary match cannot be ranked as its member's try, or "" if it can."""
    (seat,) = played.members
    match = Match.objects.get(pk=played.id)
    if played.seats[seat].state.by_program:
        return Unranked.PROGRAM
    # A match that has no list of onlookers has no record of its hints either.
    if match.hinted or match.onlookers is None:
        return Unranked.HINTS
    if match.moves.filter(Q(missed=True) | Q(stand_in=True)).exists():
        return Unranked.HELPED
    return "" if fits_fixed_order(played.rules, moments(match), seat) else Unranked.TIMING


def may_have_watched(match: Match | Table, member_id: int) -> bool:
    if match.onlookers is None:
        return match.visibility != Visibility.PRIVATE
    return member_id in match.onlookers or ANYBODY in match.onlookers


def origin_of(deal: SharedDeal) -> Match | None:
    """The ordinary match that a duel was made from."""
    earlier = Q(match__onlookers__isnull=False) | Q(ended_at__lt=deal.created_at)
    attempt = Attempt.objects.filter(earlier, deal=deal).select_related("match").first()
    return attempt.match if attempt else None


def fault_of_try(deal: SharedDeal, member_id: int) -> str:
    """Why a try that is yet to begin will not be ranked, or "" if it will."""
    origin = None if deal.day else origin_of(deal)
    return Unranked.WATCHED if origin and may_have_watched(origin, member_id) else ""
