"""Who may see the cards of a shared deal. Its matches are private, with this one exception."""

from accounts.models import Member
from games.models import Attempt, SharedDeal


def may_see_attempts(deal_id: str | None, member_id: int | None) -> bool:
    """True for a member who can no longer play these cards, and in a duel was challenged to."""
    if deal_id is None or member_id is None:
        return False
    deal = SharedDeal.objects.defer("seed").get(pk=deal_id)
    # Closed before the member's try is read, so that one begun in the last instant is not missed.
    if over := deal.is_over:
        close(deal)
    own = Attempt.objects.filter(deal=deal, member=member_id).first()
    if own is not None and own.match_id is not None:
        return own.ended_at is not None
    if deal.day is None:
        return over and own is not None
    return over and Member.objects.filter(pk=member_id, is_guest=False).exists()


def close(deal: SharedDeal) -> None:
    """Waits for whoever is beginning a try, as they hold the deal's row."""
    if not deal.closed:
        SharedDeal.objects.filter(pk=deal.pk).update(closed=True)
        deal.closed = True
