"""Detects that the database responds but cannot store a move, and when it can again.

The pulse alone would not show it: on a full disk, a row can often still be updated in place.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, transaction
from django.utils import timezone

from games.models import Move

# PostgreSQL's classes for a lack of disk or memory, and for failed input and output.
CANNOT_STORE = ("53", "58")
# The trial write exceeds the free space in a table's pages, so its files have to grow.
TRIAL_BYTES = 128 * 1024

# The process keeps a failure until its next pulse, as the failed transaction can store nothing.
_failure = ""


@contextmanager
def watched() -> Iterator[None]:
    """Records a storage error that is raised while a table is saved."""
    global _failure
    try:
        yield
    except OperationalError as error:
        if (getattr(error.__cause__, "sqlstate", None) or "").startswith(CANNOT_STORE):
            _failure = str(error).partition("\n")[0]
        raise


def take_failure() -> str:
    """Returns and clears this process's latest storage error, if any."""
    global _failure
    failure, _failure = _failure, ""
    return failure


def has_room() -> bool:
    """Whether a large move can be stored. The trial write is rolled back."""
    try:
        with transaction.atomic():
            filling = [secrets.token_urlsafe(TRIAL_BYTES)]
            Move.objects.create(match_id="", step=0, revision=0, at=timezone.now(), events=filling)
            transaction.set_rollback(True)
    except OperationalError:
        return False
    return True
