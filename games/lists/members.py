"""Finding people to play with."""

from collections.abc import Collection

from django.db.models import Case, QuerySet, Value, When

from accounts.compiled import CallTime, compiled
from accounts.models import Member
from accounts.name_order import alphabetical
from accounts.names import contains_unaccented, tidy_name, unaccented
from accounts.presence import online_since


def find_members(search: str) -> QuerySet[Member]:
    """The members whose name contains the text, annotated with `online`: online first, by name."""
    text = tidy_name(search)
    found = _current()
    if not text.isprintable():
        return found.none()
    if text:
        found = found.filter(contains_unaccented("name", text))
    else:
        found = found.filter(is_guest=False)
    online = Case(When(last_seen_at__gte=online_since(), then=True), default=False)
    return found.annotate(online=online).order_by("-online", alphabetical())


def meant_by(name: str) -> list[Member]:
    """The member with this name, or else those whose name matches it without accents."""
    text = tidy_name(name)
    if not text.isprintable():
        return []
    bare = _current().alias(bare=unaccented("name"))
    return list(_current() & Member.objects.named(text)) or list(
        bare.filter(bare=unaccented(Value(text))).order_by(alphabetical())
    )


def with_profile(name: str) -> Member | None:
    return next(iter(_named(name)), None)


@compiled
def _named(name: str) -> QuerySet[Member]:
    return (Member.objects.joined() & Member.objects.named(name)).filter(deleted_at=None)


@compiled
def online_members(most: int, language: str | None) -> QuerySet[Member]:
    online = _current().filter(last_seen_at__gte=CallTime(online_since), is_guest=False)
    return online.order_by(alphabetical(language=language))[:most]


def names_seen_lately(leaving_out: Collection[int], most: int) -> list[str]:
    seen = _current().filter(last_seen_at__isnull=False, is_guest=False).exclude(pk__in=leaving_out)
    return list(seen.order_by("-last_seen_at").values_list("name", flat=True)[:most])


def _current() -> QuerySet[Member]:
    return Member.objects.joined().filter(is_active=True, deleted_at=None)
