"""A block keeps two members apart, whichever of them made it."""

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
    blocks = Block.objects.filter(Q(blocker_id=member_id) | Q(blocked_id=member_id))
    return {pk for pair in blocks.values_list("blocker_id", "blocked_id") for pk in pair} - {
        member_id
    }
