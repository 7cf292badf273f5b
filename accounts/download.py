"""Everything that the club holds about one member, except passwords and tokens."""

from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils import timezone

from accounts.models import Member
from accounts.signals import collect_member_data


def member_data(member: Member) -> dict[str, Any]:
    fields = [field.attname for field in Member._meta.concrete_fields if field.name != "password"]
    data: dict[str, Any] = {
        "club": {"name": settings.CLUB_NAME, "url": settings.CLUB_URL},
        "made_at": timezone.now(),
        "member": {name: getattr(member, name) for name in fields},
        "addresses": list(EmailAddress.objects.filter(user=member).values("email", "verified")),
        "away_periods": list(member.away_periods.values("starts_at", "ends_at")),
        "api_tokens": list(member.api_tokens.values("label", "created_at")),
        "signup_links": list(member.signup_links.values("created_at", "expires_at")),
        "blocks": [
            {"member": str(block.blocked), "created_at": block.created_at}
            for block in member.blocks.select_related("blocked")
        ],
        "reports_made": [
            {"member": str(report.member), "reason": report.reason, "created_at": report.created_at}
            for report in member.reports_made.select_related("member")
        ],
    }
    answers: list[tuple[Any, Any]] = collect_member_data.send(sender=Member, member=member)
    for _receiver, more in answers:
        data |= more
    return data
