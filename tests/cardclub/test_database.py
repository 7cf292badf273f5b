import psycopg
import pytest
from django.db import connection

from cardclub.database.base import DatabaseWrapper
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
