"""A member's one attempt at a shared deal: starting it, and storing its result."""

from itertools import pairwise

from django.db import transaction

from accounts.models import Member
from games.catalog import CATALOG
from games.catalog.contest import Ending, Figures
from games.deals import duel_notices, reminders
from games.deals.fairness import fault_of_try
from games.engine.creating import Occupant, create_match
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.engine.table import Table
from games.engine.time.outages import time_lost
from games.models import Attempt, DailyReminder, Match, Move, Outage, SharedDeal, Status, Visibility
from games.models.shared_deals import Unranked
from games.refusals import Refusal
from games.rules.notation import LEAVE


@transaction.atomic
def begin(deal: SharedDeal, member: Member) -> Table:
    """Starts the member's match, or returns the one they have, even if it has ended."""
    member = Member.objects.lock(member.pk)[member.pk]
    if member.is_guest:
        raise Refusal("members_only")
    own = Attempt.objects.filter(deal=deal, member=member).first()
    if own and own.match_id:
        return read_table(own.match_id).table
    if own is None and deal.day is None:
        raise Refusal("no_such_deal")
    # Locked until the attempt is stored, so that the deal cannot be revealed in between.
    deal = SharedDeal.objects.select_for_update(no_key=True).get(pk=deal.pk)
    if deal.is_over:
        raise Refusal("deal_closed")
    setup = Setup(deal.game, len(deal.seats), deal.options, visibility=Visibility.PRIVATE)
    sitters = [Occupant(None if seat["bot"] else member.pk, **seat) for seat in deal.seats]
    table = create_match(setup, sitters, host_id=member.pk, shared_deal=deal)
    begun = {"match_id": table.id, "declined": False, "unranked": fault_of_try(deal, member.pk)}
    Attempt.objects.update_or_create(deal=deal, member=member, defaults=begun)
    if deal.day is None:
        duel_notices.withdraw(deal, member.pk)
    else:
        reminders.withdraw(member.pk, deal.day)
    return table


def keep_result(table: Table) -> None:
    """Stores an ended attempt's result. A resigned or cancelled one is used up, with no result."""
    ended_at = Match.objects.values_list("ended_at", flat=True).get(pk=table.id)
    figures = _figures(table) if table.status == Status.FINISHED else None
    attempt = Attempt.objects.filter(match=table.id)
    attempt.update(ended_at=ended_at, figures=figures)
    if any(seat.state.by_program for seat in table.seats):
        attempt.update(unranked=Unranked.PROGRAM)


def erase(member: Member) -> None:
    """Removes a deleted member from the results, as their attempts would link their matches."""
    member.attempts.all().delete()
    DailyReminder.objects.filter(member=member).delete()
    SharedDeal.objects.filter(challenger=member).update(challenger=None)


def _figures(table: Table) -> Figures | None:
    (seat,) = table.members
    moves = list(Move.objects.filter(match=table.id))
    made = [(move.seat, move.move) for move in moves]
    if (seat, LEAVE) in made:
        return None
    events = [happened["public"] for move in moves for happened in move.events]
    sent = sum(move.seat == seat and not move.missed for move in moves)
    round_trip = table.seats[seat].state.allowances / max(1, sent)
    ending = Ending(table.state, seat, made, events, _seconds(moves), round_trip)
    return {"place": table.state.places[seat], **CATALOG[table.game].contest.figures(ending)}


def _seconds(moves: list[Move]) -> float:
    first = next((index for index, move in enumerate(moves) if move.seat is None), 0)
    times = [move.at.timestamp() for move in moves[first:]]
    # Summed move by move, so that a wall clock that steps back subtracts nothing.
    seconds = sum(max(0, later - earlier) for earlier, later in pairwise(times))
    seconds -= time_lost(times[0], times[-1])
    for outage in Outage.objects.filter(ended_at__range=(moves[first].at, moves[-1].at)):
        # The time that pages get to reconnect is left out too, until play goes on.
        back = outage.ended_at.timestamp()
        seconds -= min(outage.grace, *(at - back for at in times if at >= back))
    return max(0, seconds)
