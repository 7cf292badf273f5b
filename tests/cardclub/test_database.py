import socket
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError, connection

from cardclub.database import silence
from cardclub.database.base import DatabaseWrapper
from cardclub.outage_log import OutageFilter
from tests.support.club import wait_until


@pytest.mark.django_db
def test_a_pool_full_of_dead_connections_answers_the_first_request():
    options = {"application_name": "pooled", "pool": {"min_size": 12, "timeout": 60}}
    pooled = DatabaseWrapper(
        connection.settings_dict | {"OPTIONS": options, "CONN_HEALTH_CHECKS": False}, "pooled"
    )
    pooled.pool.open(wait=True)
    try:
        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
            ended = other.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE application_name = 'pooled'"
            )
            assert ended.rowcount == 12
            left = "SELECT FROM pg_stat_activity WHERE application_name = 'pooled'"
            wait_until(lambda: not other.execute(left).rowcount)
        fresh = pooled.get_new_connection({})
        assert fresh.execute("SELECT 1").fetchone() == (1,)
        pooled.pool.putconn(fresh)
    finally:
        pooled.close_pool()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({}, "The web process has no free database connection: all 1 are in use"),
        ({"NAME": "gone"}, "The database does not answer"),
    ],
)
def test_the_log_tells_a_pool_in_use_from_a_database_that_is_away(changed, said, caplog):
    pool = {"min_size": 1, "max_size": 1, "timeout": 0.1}
    given = connection.settings_dict | changed | {"OPTIONS": {"pool": pool}}
    holder, waiter = DatabaseWrapper(given, "pooled"), DatabaseWrapper(given, "pooled")
    try:
        if not changed:
            holder.pool.open(wait=True)
            holder.connection = holder.get_new_connection({})
        with pytest.raises(OperationalError), waiter.wrap_database_errors:
            waiter.get_new_connection({})
    finally:
        holder.close()
        holder.close_pool()
    (record,) = [each for each in caplog.records if each.name == "cardclub.database.base"]
    assert OutageFilter().filter(record)
    assert record.getMessage().startswith(said)


@pytest.mark.django_db
def test_a_slow_query_is_waited_for_and_a_silent_server_is_not(monkeypatch):
    monkeypatch.setattr(silence, "SILENT_SECONDS", 0.1)
    own = DatabaseWrapper(connection.settings_dict)
    with closing(own), socket.create_server(("127.0.0.1", 0)) as never_answers:
        own.cursor().execute("SELECT pg_sleep(0.5)")
        port = never_answers.getsockname()[1]
        own.connection.connect_again = {"host": "127.0.0.1", "port": port, "connect_timeout": 2}
        with pytest.raises(OperationalError, match="gone silent"):
            own.cursor().execute("SELECT pg_sleep(60)")
