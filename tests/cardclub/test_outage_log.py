import logging

import psycopg
import redis
from django.db import OperationalError

from cardclub.outage_log import OutageFilter


def record(error):
    return logging.LogRecord("any", logging.ERROR, "", 0, "It failed", (), (None, error, None))


def test_an_outage_is_one_line_for_each_server():
    wrapped = OperationalError()
    wrapped.__cause__ = psycopg.OperationalError("refused\nIs it running?")
    records = [record(e) for e in (wrapped, wrapped, redis.ConnectionError("closed"))]
    kept = list(filter(OutageFilter().filter, records))
    assert [(each.getMessage(), each.exc_info) for each in kept] == [
        ("The database does not answer: refused", None),
        ("Redis does not answer: closed", None),
    ]


def test_other_errors_keep_their_tracebacks():
    records = [record(psycopg.errors.DeadlockDetected()), record(KeyError()), record(KeyError())]
    assert all(each.exc_info for each in records if OutageFilter().filter(each))
    assert list(filter(OutageFilter().filter, records)) == records
