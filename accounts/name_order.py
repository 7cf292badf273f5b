"""Names in the order of the reader's alphabet: Åsa follows Z in Swedish, and Anna elsewhere."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models.functions import Collate
from django.utils.translation import get_language

from accounts.models import Member


def alphabetical(field: str = "name", language: str | None = None) -> Collate:
    """An argument for `order_by`. The language is the active one unless given."""
    return Collate(field, f"{language or get_language() or settings.LANGUAGE_CODE}-x-icu")


def in_name_order(members: Iterable[Member]) -> list[Member]:
    """Sorts members who are already loaded. It takes a query, as Python knows no alphabets."""
    by_id = {member.pk: member for member in members}
    if len(by_id) < 2:
        return list(by_id.values())
    ids = Member.objects.filter(pk__in=by_id).order_by(alphabetical()).values_list("pk", flat=True)
    return [by_id[each] for each in ids]
