import asyncio
import json

import pytest
from autobahn.exception import Disconnected

from games.engine.caller import Caller
from games.engine.log import update_since
from games.live.consumers import MatchSocket
from games.live.room import Room
from tests.support.matches import new_members, started_match, table_of


@pytest.mark.django_db
def test_a_socket_that_is_closing_keeps_no_other_from_its_message():
    members = new_members(3)
    update = update_since(table_of(started_match("stop-the-bus", members)))
    room, tried = Room(update.table.id), []

    async def closing(message):
        tried.append(json.loads(message["text"])["you"])
        raise Disconnected

    for member in members:
        socket = MatchSocket()
        socket.caller, socket.base_send = Caller(member.pk), closing
        socket.revision = update.since
        room.sockets.add(socket)
    asyncio.run(room.deliver(update))
    assert sorted(tried) == [0, 1, 2]
