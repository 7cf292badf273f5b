"""What the staff do reaches the pages that are open."""

import pytest
from playwright.sync_api import expect

from accounts import membership
from accounts.models import Member
from games.lobby import rooms
from games.models import RoomLine
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, play_on
from tests.support.sockets import Socket


def change_member(change, member_id, *arguments):
    getattr(membership, change)(Member.objects.get(pk=member_id), *arguments)


def fill_the_club_chat(member_id):
    RoomLine.objects.bulk_create(RoomLine(member_id=member_id, text=f"No {n}.") for n in range(120))


@pytest.fixture
def match(club):
    return bus_match(club, [club.member(), club.member()])


def say(match, text):
    match.club.api(match.members[1], "POST", f"/matches/{match.id}/chat", {"text": text})


def test_a_replaced_name_leaves_a_table_in_play(club, match, open_page):
    own, other = match.members
    say(match, "Hello")
    socket = Socket(club, f"/ws/matches/{match.id}/", token=own.token)
    socket.next("match")
    page = match.visit(open_page(own, None))
    club.call(change_member, "rename", other.id, "Mended")
    assert socket.move(socket.match["legal"][0])["type"] == "ack"
    assert socket.match["seats"][1]["name"] == "Mended"
    socket.connection.close()
    expect(page.locator('.seat[data-seat="1"]')).to_contain_text("Mended")
    expect(page.locator("#chat-lines")).to_contain_text("Mended")
    assert other.name not in page.locator("#table").inner_html()


def test_a_removed_message_leaves_an_open_table(club, match, open_page):
    page = match.visit(open_page(match.members[0], None))
    say(match, "Hello"), say(match, "Rude")
    lines = page.locator("#chat-lines bdi")
    expect(lines).to_have_text(["Hello", "Rude"])
    club.call(rooms.remove_reported, match.members[1].id, "Rude")
    expect(lines).to_have_text(["Hello"])
    assert "Rude" not in page.locator("#table").inner_html()
    club.call(change_member, "delete_member", match.members[1].id)
    expect(lines).to_have_count(0)
    expect(page.locator("#places")).to_contain_text("Former member")


def test_the_club_chat_drops_an_early_message_and_an_old_name(club, open_page):
    writer = club.member()
    club.call(fill_the_club_chat, writer.id)
    page = open_page(club.member(), "/")
    lines = page.locator("#chat-lines li")
    expect(lines).to_have_count(100)
    page.locator("#chat-earlier").dispatch_event("click")
    expect(lines).to_have_count(120)
    club.call(rooms.remove_reported, writer.id, "No 3.")
    expect(lines).to_have_count(119)
    club.call(change_member, "rename", writer.id, "Civil")
    expect(lines.filter(has_text="Civil")).to_have_count(119)


def test_a_suspended_player_is_signed_out_and_the_other_is_told(club, match, open_page):
    gone, other = (match.visit(open_page(each, None, size="phone")) for each in match.members)
    gone.locator("a[data-rules]").click()
    club.call(change_member, "suspend", match.members[0].id)
    expect(gone.get_by_role("heading", name="You are signed out")).to_be_visible()
    expect(gone.locator("main :is(a, button):visible")).to_have_text(["Sign in"])
    assert_accessible(gone)
    expect(other.locator("#places")).to_contain_text("Taken out by the staff")
    expect(other.locator("#places")).to_be_visible(timeout=10000)
    expect(other.locator("#next-table")).to_be_hidden()


def test_a_page_that_was_offline_at_the_suspension_learns_of_it(club, match, open_page):
    page = match.visit(open_page(match.members[0], None, new_profile=True))
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Connection lost")
    club.call(change_member, "suspend", match.members[0].id)
    page.context.set_offline(False)
    expect(page.locator("#signed-out")).to_be_visible(timeout=10000)


def test_a_rematch_is_no_longer_offered_once_the_other_is_suspended(club, match, open_page):
    play_on(match)
    page = match.visit(open_page(match.members[0], None))
    expect(page.locator("#next-table")).to_be_visible()
    club.call(change_member, "suspend", match.members[1].id)
    expect(page.locator("#next-table")).to_be_hidden()
