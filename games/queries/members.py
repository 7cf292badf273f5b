"""Finding people to play with."""

from collections.abc import Collection

from django.db.models import Case, F, Func, QuerySet, TextField, Value, When
from django.db.models.functions import Collate

from accounts.models import Member
from accounts.names import Folded, tidy_name
from accounts.presence import online_since
from games.queries.compiled import Moment, compiled


class _Unaccented(Func):
    """Strips accents, so that a search for "asa" finds Åsa."""

    template = r"regexp_replace(normalize(%(expressions)s, NFKD), '[\u0300-\u036f]', '', 'g')"
    output_field = TextField()


def find_members(search: str) -> QuerySet[Member]:
    """Those whose name contains the text, each marked `online`: these first, then by name."""
    text = tidy_name(search)
    found = _current()
    if not text.isprintable():
        return found.none()
    if text:
        found = found.alias(bare=_Unaccented(Folded("name"))).filter(
            bare__contains=_Unaccented(Folded(Value(text)))
        )
    else:
        found = found.filter(is_guest=False)
    online = Case(When(last_seen_at__gte=online_since(), then=True), default=False)
    return found.annotate(online=online).order_by("-online", Collate("name", "und-x-icu"))


def meant_by(name: str) -> list[Member]:
    """The member with this name, or else those who have it apart from accents."""
    text = tidy_name(name)
    if not text.isprintable():
        return []
    bare = _current().alias(bare=_Unaccented(Folded("name")))
    return list(_current() & Member.objects.named(text)) or list(
        bare.filter(bare=_Unaccented(Folded(Value(text)))).order_by(Collate("name", "und-x-icu"))
    )


def with_profile(name: str) -> Member | None:
    return next(iter(_named(name)), None)


@compiled
def _named(name: str) -> QuerySet[Member]:
    return (Member.objects.joined() & Member.objects.named(name)).filter(deleted_at=None)


@compiled
def online_members(leaving_out: Collection[int], most: int) -> QuerySet[Member]:
    online = _current().filter(last_seen_at__gte=Moment(online_since), is_guest=False)
    online = online.exclude(pk__in=leaving_out)
    return online.order_by(Collate("name", "und-x-icu"))[:most]


def names_seen_lately(leaving_out: Collection[int], most: int) -> list[str]:
    seen = _current().filter(last_seen_at__isnull=False, is_guest=False).exclude(pk__in=leaving_out)
    return list(seen.order_by("-last_seen_at").values_list("name", flat=True)[:most])


def names_to_tick(leaving_out: Collection[int], most: int) -> list[str]:
    """Those who were here last, in the order of the alphabet."""
    members = _current().filter(is_guest=False).exclude(pk__in=leaving_out)
    latest = members.order_by(F("last_seen_at").desc(nulls_last=True)).values("pk")[:most]
    listed = Member.objects.filter(pk__in=latest).order_by(Collate("name", "und-x-icu"))
    return list(listed.values_list("name", flat=True))


def _current() -> QuerySet[Member]:
    return Member.objects.joined().filter(is_active=True, deleted_at=None)
