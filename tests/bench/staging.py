"""Fills a club for a benchmark."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction

from accounts.models import Member
from accounts.tokens import issue_token
from games.models import Match, Seat
from games.models.match import new_match_id, new_seed
from tests.support.matches import started_match


@transaction.atomic
def make_members(first, last):
    return [
        _signed_in(Member.objects.create_user(f"Bench {n}", f"{n}@example.org"))
        for n in range(first, last)
    ]


def _signed_in(member):
    """Without the test client, which would take minutes for thousands."""
    session = SessionStore()
    session[auth.SESSION_KEY] = str(member.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = member.get_session_auth_hash()
    session.create()
    cookie = f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
    return {"id": member.pk, "token": issue_token(member, "bench"), "cookie": cookie}


def analyse():
    """PostgreSQL does this within a minute of a table's growth, and then plans its queries anew."""
    connection.cursor().execute("ANALYZE")


def make_matches(game, tables, setup):
    seated = ([Member.objects.get(pk=pk) for pk in ids] for ids in tables)
    return [started_match(game, members, **setup) for members in seated]


def make_backlog(model_id, count, members):
    """Copies of one correspondence match, each with its own seed, all past their deadline."""
    model = Match._base_manager.get(pk=model_id)
    model.timing["clocks"][0]["due"] = (model.due_at.timestamp()) - 2 * model.turn_seconds
    fields = {f.attname: getattr(model, f.attname) for f in Match._meta.concrete_fields}
    fields |= {"due_at": model.created_at, "size": 4, "rematch_of_id": "backlog"}
    matches = [Match(**fields | {"id": new_match_id(), "seed": new_seed()}) for _ in range(count)]
    with transaction.atomic():
        Match.objects.bulk_create(matches, 1000)
        Seat.objects.bulk_create(
            [
                Seat(match=match, number=seat, member_id=members[(4 * n + seat) % len(members)])
                for n, match in enumerate(matches)
                for seat in range(4)
            ],
            1000,
        )


def backlog_by_step():
    """How many of its matches have had no move, one, and more than one."""
    backlog = Match.objects.filter(rematch_of_id="backlog")
    return [backlog.filter(**step).count() for step in ({"step": 0}, {"step": 1}, {"step__gt": 1})]
