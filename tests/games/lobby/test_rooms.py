"""Chat in the club's room, a tournament's and a waiting room."""

import pytest

from accounts.blocks import block
from accounts.membership import delete_member
from accounts.models import Report
from games.engine.setup import Setup
from games.lobby import rooms
from games.member_data import games_data
from games.models import Entrant, RoomLine, Tournament
from games.tables import open_tables
from tests.support.matches import new_member, new_members


def new_tournament(**fields):
    sizes = {"table_size": 2, "round_count": 1, "gap_seconds": 5}
    return Tournament.objects.create(
        name="Friday", kind="evening", organiser=new_member(), games=["stress"], **sizes, **fields
    )


@pytest.fixture(params=["club", "tournament"])
def path(request, db):
    return "/chat" if request.param == "club" else f"/tournaments/{new_tournament().id}/chat"


def texts(call, reader, path):
    return [line["text"] for line in call(reader, "GET", path)[1]["chat"]]


def test_a_line_is_read_in_its_own_room_only(call, path):
    writer, reader = new_members(2)
    status, answer = call(writer, "POST", path, {"text": " <b>Hej</b>\n\u202e då "})

    assert (status, answer["chat"][0]["name"]) == (200, writer.name)
    assert texts(call, reader, path) == ["<b>Hej</b> då"]
    assert texts(call, reader, f"/tournaments/{new_tournament().id}/chat") == []
    assert bool(texts(call, reader, "/chat")) == (path == "/chat")


def test_visitors_and_guests_neither_read_nor_write(call, path):
    guest = new_member(is_guest=True)
    for method, body in (("GET", None), ("POST", {"text": "Hello"})):
        assert call(None, method, path, body)[0] == 401
        assert call(guest, method, path, body)[1]["code"] == "members_only"


def test_it_has_the_limits_of_a_table(call, path, clock):
    writer = new_member()
    assert call(writer, "POST", path, {"text": " "})[1]["code"] == "empty_chat"
    assert call(writer, "POST", path, {"text": "x" * 501})[1]["code"] == "long_chat"
    statuses = [call(writer, "POST", path, {"text": "Hi"})[0] for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    clock.skip(21)
    assert call(writer, "POST", path, {"text": "Hi"})[0] == 200


def test_a_block_hides_each_from_the_other(call, path):
    one, other, third = new_members(3)
    for member in (one, other):
        call(member, "POST", path, {"text": member.name})
    block(one, other)

    assert texts(call, one, path) == [one.name]
    assert texts(call, other, path) == [other.name]
    assert texts(call, third, path) == [one.name, other.name]


def test_a_line_is_reported_and_staff_remove_it(call, path):
    writer, reader = new_members(2)
    line = call(writer, "POST", path, {"text": "Rude"})[1]["chat"][0]["id"]

    assert call(writer, "POST", f"{path}/{line}/report", {})[0] == 404
    assert call(reader, "POST", f"{path}/{line}/report", {"reason": "Unkind"})[0] == 204
    assert Report.objects.values_list("member", "quote").get() == (writer.pk, "Rude")
    assert call(reader, "DELETE", f"{path}/{line}")[1]["code"] == "not_your_line"
    assert call(new_member(is_staff=True), "DELETE", f"{path}/{line}")[0] == 204
    assert texts(call, reader, path) == []
    assert call(writer, "DELETE", f"{path}/{10**30}")[0] == 404


def test_history_is_paged_and_bounded(call):
    old, writer = new_members(2)
    rooms.say(new_tournament(), old, "Elsewhere")
    RoomLine.objects.bulk_create(RoomLine(member=old, text=str(n)) for n in range(rooms.KEPT_LINES))
    latest = call(writer, "POST", "/chat", {"text": "New"})[1]["chat"]

    assert (len(latest), latest[0]["text"], latest[-1]["text"]) == (100, "901", "New")
    assert texts(call, writer, f"/chat?before={latest[0]['id']}")[-1] == "900"
    assert RoomLine.objects.filter(tournament=None).earliest("pk").text == "1"
    assert RoomLine.objects.filter(text="Elsewhere").exists()


def test_somebody_removed_from_a_tournament_cannot_write_there(call):
    tournament, member = new_tournament(), new_member()
    tournament.entrants.create(member=member, state=Entrant.State.REMOVED)
    answer = call(member, "POST", f"/tournaments/{tournament.id}/chat", {"text": "Hi"})[1]
    assert answer["code"] == "removed_from_chat"


def test_lines_are_downloaded_and_go_with_their_writer(db):
    member = new_member()
    rooms.say(None, member, "Hello")
    assert [line["text"] for line in games_data(member)["room_chat"]] == ["Hello"]
    delete_member(member)
    assert not RoomLine.objects.exists()


def test_a_waiting_rooms_chat_goes_on_at_the_table(call):
    host, guest = new_member(), new_member(is_guest=True)
    table = open_tables.open_table(host, Setup("stop-the-bus", 3))
    path = f"/matches/{table.id}/chat"
    assert call(guest, "POST", path, {"text": "Let me in"})[1]["code"] == "not_seated"
    open_tables.join(table.id, guest)
    call(guest, "POST", path, {"text": "One more?"})
    open_tables.start_now(table.id, host)
    assert texts(call, host, path) == ["One more?"]
