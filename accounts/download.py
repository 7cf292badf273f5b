"""Everything that the club holds about one member, except passwords and tokens."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Any, TypeVar

from allauth.account.models import EmailAddress
from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.club import club_settings
from accounts.links import club_link
from accounts.models import Member
from accounts.signals import collect_member_data

Row = TypeVar("Row")

ROWS_AT_A_TIME = 100
PART_LENGTH = 64 * 1024

# However many members download at once, they use one thread's time and one connection.
_one_part_at_a_time = asyncio.Lock()


def member_data(member: Member) -> dict[str, Any]:
    """The member's download. A list that grows with play is an iterator, which reads lazily."""
    fields = [field.attname for field in Member._meta.concrete_fields if field.name != "password"]
    data: dict[str, Any] = {
        "club": {"name": club_settings().name, "url": club_link("")},
        "made_at": timezone.now(),
        "member": {name: getattr(member, name) for name in [*fields, "face"]},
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


def batches(rows: QuerySet[Any, Row], size: int) -> Iterator[list[Row]]:
    """Lists of rows. Unlike `QuerySet.iterator`, it holds no cursor or connection open."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        yield list(rows.filter(pk__in=keys[start : start + size]))


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[Row]:
    for batch in batches(rows, ROWS_AT_A_TIME):
        yield from batch


async def as_json_stream(data: dict[str, Any]) -> AsyncIterator[str]:
    """Streams `data` as JSON, one part at a time, and holds no connection while a part is sent."""
    pieces = _pieces(data)
    while True:
        async with _one_part_at_a_time:
            part = await sync_to_async(_next_part)(pieces)
        if not part:
            return
        yield part


def _next_part(pieces: Iterator[str]) -> str:
    part = ""
    try:
        while len(part) < PART_LENGTH and (piece := next(pieces, "")):
            part += piece
    finally:
        if not connection.in_atomic_block:
            connection.close()
    return part


def _pieces(data: dict[str, Any]) -> Iterator[str]:
    """One JSON object, with a line for each entry and for each item of an iterator."""
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    for number, (name, value) in enumerate(data.items()):
        yield f"{',' if number else '{'}\n{encode(name)}: "
        if isinstance(value, Iterator):
            yield "["
            for index, item in enumerate(value):
                yield f"{',' if index else ''}\n {encode(item)}"
            yield "\n]"
        else:
            yield encode(value)
    yield "\n}\n"
