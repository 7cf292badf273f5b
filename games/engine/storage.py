"""Notices that the database answers but cannot store a move, and finds out when it can again.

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
# More than the gaps in a table's pages would take, so that its files have to grow.
TRIAL_BYTES = 128 * 1024

# Kept in the process until its next pulse, as the transaction that failed can store nothing.
_failure = ""


@contextmanager
def watched() -> Iterator[None]:
    """Wraps the saving of a table."""
    global _failure
    try:
        yield
    except OperationalError as error:
        if (getattr(error.__cause__, "sqlstate", None) or "").startswith(CANNOT_STORE):
            _failure = str(error).partition("\n")[0]
        raise


def take_failure() -> str:
    """Why a table could not be saved, if that has happened here since this was last asked."""
    global _failure
    failure, _failure = _failure, ""
    return failure


def has_room() -> bool:
    """Stores a large move, and takes it back."""
    try:
        with transaction.atomic():
            filling = [secrets.token_urlsafe(TRIAL_BYTES)]
            Move.objects.create(match_id="", step=0, revision=0, at=timezone.now(), events=filling)
            transaction.set_rollback(True)
    except OperationalError:
        return False
    return True
