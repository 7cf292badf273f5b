"""A block keeps two members apart, whichever of them made it."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from accounts.models import Block, Member


@transaction.atomic
def block(member: Member, other: Member) -> None:
    if not any(each.deleted_at for each in Member.objects.lock(member.pk, other.pk).values()):
        Block.objects.get_or_create(blocker=member, blocked=other)


def unblock(member: Member, other: Member) -> None:
    Block.objects.filter(blocker=member, blocked=other).delete()


def has_blocked(member_id: int, other_id: int) -> bool:
    return Block.objects.filter(blocker_id=member_id, blocked_id=other_id).exists()


def blocked_ids(member_id: int) -> set[int]:
    """Everyone whom this member has blocked, or is blocked by."""
    return blocked_ids_of([member_id])[member_id]


def blocked_ids_of(member_ids: Collection[int]) -> dict[int, set[int]]:
    """`blocked_ids` for each of these members, in one query."""
    apart: dict[int, set[int]] = {member_id: set() for member_id in member_ids}
    blocks = Block.objects.filter(Q(blocker_id__in=member_ids) | Q(blocked_id__in=member_ids))
    for pair in blocks.values_list("blocker_id", "blocked_id"):
        for one, other in (pair, pair[::-1]):
            if one in apart and one != other:
                apart[one].add(other)
    return apart
