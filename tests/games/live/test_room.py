import asyncio
import json

import pytest
from autobahn.exception import Disconnected

from games.access.caller import Caller
from games.engine.log import update_since
from games.live.consumers import MatchSocket
from games.live.room import Messages, Room
from tests.support.matches import new_members, play_step, started_match, table_of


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


@pytest.mark.django_db
def test_a_shared_device_gets_a_hand_only_for_the_look_it_asked_for_and_never_a_rated_one():
    def sent_to(table, **asked):
        sent, socket, room = [], MatchSocket(), Room(table.id)

        async def note(message):
            sent.append(json.loads(message.get("text", "{}")))

        update = update_since(table)
        socket.caller = Caller(table.members[0], beside=(table.members[1],))
        vars(socket).update(asked, base_send=note, revision=update.since)
        room.sockets.add(socket)
        asyncio.run(room.show_players(Messages(update)))
        return sent[0]

    table = table_of(started_match("stop-the-bus", new_members(2)))
    covered = sent_to(table, covers=True)
    assert covered["view"]["seats"][0]["hand"] is None
    assert sent_to(table, covers=True, look=covered["cover"])["view"]["seats"][0]["hand"]
    later = sent_to(play_step(table.id), covers=True, look=covered["cover"])
    assert later["view"]["seats"][0]["hand"] is None
    rated = table_of(started_match("stop-the-bus", new_members(2), rated=True))
    assert sent_to(rated)["code"] == "shared_rated"
