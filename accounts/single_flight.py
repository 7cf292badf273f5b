"""An advisory lock that lets only one process at a time do a job."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def single_flight(job: str) -> Iterator[bool]:
    """Yields whether this process got the lock. PostgreSQL releases it if the process is killed."""
    lock = [zlib.crc32(job.encode())]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", lock)
        (taken,) = cursor.fetchone()
    holder = connection.connection
    try:
        yield taken
    finally:
        if taken and connection.connection is holder and not holder.closed:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", lock)
