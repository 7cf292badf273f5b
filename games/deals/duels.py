"""Duels: a shared deal for invited members, to be played within some days."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import Member
from games.access.caller import Caller
from games.access.matches import close
from games.catalog import CATALOG
from games.deals import duel_notices
from games.deals.attempts import keep_result
from games.deals.daily import usual_table
from games.deals.fairness import fault_of_origin, origin_of
from games.engine.reading import read_table
from games.engine.records import record_of
from games.engine.saving import change_table
from games.engine.table import Table
from games.lists.members import meant_by
from games.models import Attempt, Match, Move, SharedDeal, Status, Visibility
from games.refusals import Refusal
from games.results.recording import recount_as
from games.rules.events import Json
from games.rules.notation import LEAVE
from games.rules.record import BadRecord, check_record

USUAL_DAYS = 3
MOST_DAYS = 14
MOST_FRIENDS = 15
MOST_DUELS_A_DAY = 20


@transaction.atomic
def challenge(
    by: Member, names: Sequence[str], *, game: str = "", match_id: str = "", days: int = USUAL_DAYS
) -> SharedDeal:
    """Creates a duel on new cards of `game`, or on those of `by`'s finished match against bots."""
    if not 1 <= days <= MOST_DAYS:
        raise Refusal("bad_message", cause=f"days must be from 1 to {MOST_DAYS}")
    if not match_id and game not in CATALOG:
        raise Refusal("bad_message", cause=f"game must be one of {', '.join(CATALOG)}")
    friends = _locked_friends(by, names)
    now = timezone.now()
    lately = SharedDeal.objects.filter(challenger=by, created_at__gt=now - timedelta(days=1))
    if lately.count() >= MOST_DUELS_A_DAY:
        raise Refusal("too_many_duels", most=MOST_DUELS_A_DAY)
    played = duel_origin(match_id, by) if match_id else None
    table = _table_of(played) if played else {"game": game, **usual_table(game)}
    deal = SharedDeal.objects.create(challenger=by, deadline=now + timedelta(days=days), **table)
    own = {"match_id": played.id, "unranked": fault_of_origin(played)} if played else {}
    Attempt.objects.create(deal=deal, member=by, **own)
    Attempt.objects.bulk_create(Attempt(deal=deal, member=friend) for friend in friends)
    if played:
        _make_first_attempt(played, deal)
    else:
        duel_notices.remind(deal, by.pk)
    for friend in friends:
        duel_notices.challenge(deal, by, friend.pk)
        duel_notices.remind(deal, friend.pk)
    return deal


def duel_origin(match_id: str, member: Member) -> Table:
    """The member's match, if its cards can be dealt again to others. Raises Refusal."""
    table = read_table(match_id, Caller.of(member)).table
    table.seated(member.pk)
    if table.status != Status.FINISHED:
        raise Refusal("not_finished")
    is_ordinary = table.host_id == member.pk and not (table.shared_deal_id or table.tried_from)
    if not (table.practice and is_ordinary):
        raise Refusal("cannot_duel")
    if Move.objects.filter(match=table.id, move=LEAVE).exists():
        raise Refusal("duel_resigned")
    return table


def hidden_origin(deal: SharedDeal, member: Member) -> Match | None:
    """The member's match, if it is private and this duel may be what made it so."""
    origin = origin_of(deal) if deal.challenger_id == member.pk else None
    is_unsure = origin and origin.onlookers is None and origin.visibility == Visibility.PRIVATE
    return origin if is_unsure else None


@transaction.atomic
def publish_origin(deal: SharedDeal, member: Member) -> None:
    """Only its member can undo that, as the match's earlier visibility was not stored."""
    Member.objects.lock(member.pk)
    # Until the duel is over, the match's visibility tells whether its friends could have watched.
    if deal.is_over and (origin := hidden_origin(deal, member)):
        Match.objects.select_for_update(no_key=True).values("pk").get(pk=origin.pk)
        recount_as(origin.pk, Visibility.PUBLIC)
        change_table(origin.pk, lambda change: change.set(visibility=Visibility.PUBLIC))


@transaction.atomic
def decline(deal: SharedDeal, member: Member) -> None:
    """The duel stops waiting for the member, who can still play for as long as it is open."""
    Member.objects.lock(member.pk)
    Attempt.objects.filter(deal=deal, member=member, match=None).update(declined=True)
    duel_notices.withdraw(deal, member.pk)


def keep_apart(one_id: int, other_id: int) -> None:
    """Withdraws the unplayed challenges between two members."""
    between = Q(member=one_id, deal__challenger=other_id) | Q(
        member=other_id, deal__challenger=one_id
    )
    for attempt in Attempt.objects.filter(between, match=None).select_related("deal"):
        duel_notices.withdraw(attempt.deal, attempt.member_id)
        attempt.delete()


def end_duels() -> None:
    """Ends the duels that have expired or wait for nobody, and notifies those who played."""
    for deal_id in _to_be_ended().values_list("pk", flat=True):
        with transaction.atomic():
            SharedDeal.objects.select_for_update(no_key=True).get(pk=deal_id)
            # Asked again under the lock, as somebody who had declined may just have begun.
            if deal := _to_be_ended().filter(pk=deal_id).first():
                close(deal)
                SharedDeal.objects.filter(pk=deal_id).update(announced=True)
                for attempt in deal.attempts.exclude(match=None):
                    duel_notices.tell_end(deal, attempt.member_id)


def _to_be_ended() -> QuerySet[SharedDeal]:
    awaited = Attempt.objects.filter(
        deal=OuterRef("pk"), ended_at=None, declined=False, member__is_active=True
    )
    ended = Q(deadline__lte=timezone.now()) | ~Exists(awaited)
    return SharedDeal.objects.filter(ended, announced=False, day=None)


def _locked_friends(by: Member, names: Sequence[str]) -> list[Member]:
    if len(names) > MOST_FRIENDS:
        raise Refusal("how_many_friends", most=MOST_FRIENDS)
    ids = {}
    for name in names:
        meant = meant_by(name)
        if len(meant) > 1:
            raise Refusal("unclear_name", names=", ".join(each.name for each in meant[:5]))
        ids[name] = meant[0].pk if meant else None
    members = Member.objects.lock(by.pk, *ids.values())
    if not members[by.pk].is_active or by.is_guest:
        raise Refusal("members_only")
    kept_apart, friends = blocked_ids(by.pk), {}
    for name, member_id in ids.items():
        friend = members.get(member_id or 0)
        if friend is None or not friend.is_active:
            raise Refusal("unknown_friend", name=name[:60])
        if friend.is_guest or friend.pk in kept_apart:
            raise Refusal("cannot_challenge", name=friend.name)
        if friend != by:
            friends[friend.pk] = friend
    if not friends:
        raise Refusal("how_many_friends", most=MOST_FRIENDS)
    return list(friends.values())


def _table_of(played: Table) -> Json:
    try:
        # The others are dealt from the seed, so the seed must reproduce this match too.
        check_record(record_of(Match.objects.get(pk=played.id)))
    except BadRecord:
        raise Refusal("cannot_duel") from None
    seats = [{"bot": s.bot, "speed": s.speed, "entropy": s.entropy} for s in played.seats]
    return {"game": played.game, "options": played.options, "seed": played.seed, "seats": seats}


def _make_first_attempt(played: Table, deal: SharedDeal) -> None:
    """From now on `may_see` hides the match's cards. Its result stays wherever it was listed."""
    keep_result(change_table(played.id, lambda change: change.set(shared_deal_id=deal.pk)))
