"""The one check of staff powers outside the staff pages."""

from accounts.models import Member
from games.refusals import Refusal


def check_staff(member: Member, otherwise: str = "not_staff") -> None:
    if not member.has_staff_powers:
        raise Refusal("needs_proof" if member.is_staff else otherwise)
