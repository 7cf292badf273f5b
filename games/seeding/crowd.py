"""A large club, for benchmarks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import product
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Member
from games.engine.setup import Setup, checked_setup
from games.models import Match, Pace, Status, Visibility
from games.results.rebuild import copy_rows, rebuild_results
from games.rules import GAMES
from games.rules.events import Json
from games.seeding.short_match import short_match

REGULAR = "Demo Regular"
"""The member who sits in one match in ten, so that somebody has thousands."""
REGULARS_SHARE = 0.1
MATCHES_FOR_EACH_MEMBER = 100
FEWEST_MEMBERS = 10
SPAN = timedelta(days=365)
BATCH = 2000
_VISIBILITIES = [Visibility.PUBLIC] * 7 + [Visibility.MEMBERS] * 2 + [Visibility.PRIVATE]


def grow_club(matches: int, progress: Callable[[int, int], object] = lambda *_: None) -> int:
    """Adds short finished matches until the club has this many. Returns how many it added."""
    wanted = matches - Match.objects.filter(status=Status.FINISHED).count()
    if wanted <= 0:
        return 0
    with transaction.atomic():
        members = _crowd(max(FEWEST_MEMBERS, matches // MATCHES_FOR_EACH_MEMBER))
        for done in range(0, wanted, BATCH):
            _add_matches(min(BATCH, wanted - done), members)
            progress(min(done + BATCH, wanted), wanted)
        _run("ANALYZE")
        rebuild_results()
    # Do now what autovacuum would do later, so that a benchmark gets the usual query plans.
    _run("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")
    return wanted


def _crowd(size: int) -> list[int]:
    """The members' ids, the regular's first. None of them can sign in."""
    names = [REGULAR, *(f"Demo {number}" for number in range(1, size))]
    emails = [f"crowd{number}@demo.invalid" for number in range(size)]
    facts = {"is_demo": True, "password": make_password(None), "joined_at": timezone.now() - SPAN}
    Member.objects.bulk_create(
        (Member(name=n, email=email, **facts) for n, email in zip(names, emails, strict=True)),
        batch_size=BATCH,
        ignore_conflicts=True,
    )
    crowd = Member.objects.filter(is_demo=True, email__in=emails)
    return list(crowd.order_by("pk").values_list("pk", flat=True))


def _add_matches(count: int, members: Sequence[int]) -> None:
    chance, setups = Random(), _setups()
    latest = timezone.now() - timedelta(hours=1)
    regular, *others = members
    rows = defaultdict[type[Model], list[Json]](list)
    for _ in range(count):
        setup = chance.choice(chance.choice(setups))
        seated = chance.sample(others, setup.seats)
        if chance.random() < REGULARS_SHARE:
            seated[0] = regular
        for model, row in short_match(setup, seated, latest - SPAN * chance.random(), chance):
            rows[model].append(row)
    for model, given in rows.items():
        fields = [field for field in model._meta.fields if not field.auto_created]
        defaults = {field.attname: field.get_default() for field in fields}
        copy_rows(model, list(defaults), (list((defaults | row).values()) for row in given))


def _setups() -> list[list[Setup]]:
    """For each game, kinds of table in the proportions wanted."""
    return [
        [
            checked_setup(Setup(key, seats, pace=pace, visibility=visibility.value, rated=rated))
            for seats, pace, visibility, rated in product(
                game.seats[:2],
                Pace.values if game.has_turns else [Pace.LIVE.value],
                _VISIBILITIES,
                (True, False),
            )
        ]
        for key, game in GAMES.items()
    ]


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
