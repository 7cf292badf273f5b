"""A socket's sign-in check inside a test's transaction, which no other connection can see."""

from unittest.mock import patch

import pytest

from accounts.prepared import prepared
from games.live.consumers import identify
from games.socket_database import on_loop


async def _at_once(work, *arguments):
    return work(*arguments)


def identified(scope, route):
    with (
        patch.object(on_loop, "read", lambda *asked: _at_once(prepared, *asked)),
        patch("games.access.caller.off_loop", _at_once),
        patch("games.access.sessions.off_loop", _at_once),
        patch("games.live.consumers.off_loop", _at_once),
        pytest.raises(StopIteration) as end,
    ):
        identify(scope, route).send(None)
    return end.value.value
