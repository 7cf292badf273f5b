"""Members and open tables, for tests of the pages on which tables are found and set up."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from games.engine.setup import Setup
from games.tables import open_tables


def member(name, **fields):
    return Member.objects.create_user(name, f"{Member.objects.count()}@example.org", **fields)


def signed_in(who):
    client = Client()
    client.force_login(who)
    return client


def table(host, *guests, game="stop-the-bus", seats=3, **setup):
    match_id = open_tables.open_table(host, Setup(game, seats, **setup)).id
    for guest in guests:
        open_tables.join(match_id, guest)
    return match_id


def queries_of(client, path):
    """On a second visit, as the first writes to the session."""
    client.get(path)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
