"""Finding and setting up a table, in a real browser against a real club."""

import re
from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.models import Match, Seat
from tests.support.browser import assert_accessible

PLAIN_HTTP = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
MATCH = re.compile("/matches/")


def assert_accessible_in_both_schemes(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)


def open_table(club, host, **setup):
    return club.api(host, "POST", "/matches", {"game": "stop-the-bus", "seats": 2, **setup})["id"]


def entropy_of(match_id, name):
    seat = Seat.objects.get(match=match_id, member__name=name)
    return [seat.match.commitment, seat.entropy]


def test_a_private_link_leads_a_newcomer_through_sign_up_to_the_seat(club, open_page):
    host = open_page(club.member(), "/tables/new/", size="phone", new_profile=True)
    host.context.add_init_script(PLAIN_HTTP)
    host.get_by_role("radio", name="Correspondence").check()
    expect(host.locator("#estimate")).to_contain_text("visits")
    expect(host.get_by_text("no way to tell you")).to_be_visible()
    assert_accessible_in_both_schemes(host)
    host.get_by_role("button", name="Make it shorter").click()
    expect(host.get_by_label("Tokens")).to_have_value("1")
    expect(host.locator("#advice")).to_be_hidden()
    host.get_by_label("Seats").select_option("3")
    host.get_by_role("radio", name="Live").check()
    host.get_by_role("checkbox", name="Rated").check()
    host.get_by_role("radio", name="Private").check()
    expect(host.get_by_role("checkbox", name="Rated")).not_to_be_checked()
    host.get_by_role("button", name="Open the table").dblclick()

    host.get_by_role("button", name="Copy").click()
    expect(host.get_by_text("Copied.")).to_be_visible()
    host.get_by_label("Invite a member by name").focus()
    host.keyboard.press("ControlOrMeta+v")
    expect(host.get_by_label("Invite a member by name")).to_have_value(host.url)

    guest = open_page(None, host.url, size="phone")
    latecomer = open_page(None, host.url)
    guest.locator("#way-in").get_by_role("link", name="Sign up").click()
    guest.get_by_label("Name").fill("Newcomer")
    guest.get_by_label("Email address").fill("newcomer@example.org")
    guest.locator("[name=password1]").fill("a pair of kings")
    guest.get_by_role("button", name="Sign up").click()
    expect(host.locator("#seats")).to_contain_text("Newcomer")
    expect(host.get_by_label("Invite a member by name")).to_be_focused()
    assert_accessible_in_both_schemes(host)

    commitment, entropy = club.call(entropy_of, host.url.split("/")[-2], "Newcomer")
    assert len(entropy) == 32
    assert guest.evaluate("key => localStorage[key]", f"entropy:{commitment}") == entropy

    guest.get_by_role("link", name="Learn Stop the Bus").click()
    host.get_by_role("button", name="Add a bot").click()
    guest.get_by_role("alert").get_by_role("link", name="Go to the table").click()
    expect(guest.locator("body.fullscreen")).to_be_visible()
    expect(latecomer.get_by_role("heading", name="This table is no longer open.")).to_be_visible()


def test_the_lobby_updates_by_itself_and_keeps_the_focus(club, open_page):
    me, other = club.member(), club.member()
    first = open_table(club, other)
    page = open_page(me, size="phone")
    page.locator(f"#match-{first}").focus()
    second = open_table(club, other, pace="correspondence")
    expect(page.locator(f"#open-tables #match-{second}")).to_be_visible()
    expect(page.locator(f"#match-{first}")).to_be_focused()

    match = club.api(me, "POST", f"/matches/{second}/join", {})
    if match["wait"]["seats"] != [match["you"]]:
        club.api(other, "POST", f"/matches/{second}/moves", {"move": "stop", "step": 0, "key": "a"})
    expect(page).to_have_title(re.compile(r"^\(1\) Lobby"))
    expect(page.locator("#mine")).to_contain_text("Your turn")

    club.api(other, "POST", f"/matches/{first}/invitations", {"name": me.name})
    expect(page.get_by_text(f"{other.name} invites you")).to_be_visible()
    assert_accessible_in_both_schemes(page)
    page.get_by_role("button", name="Accept").click()
    expect(page).to_have_url(f"/matches/{first}/")
    assert club.call(entropy_of, first, me.name)[1]


def test_one_click_plays_a_bot_and_the_back_button_allows_another(club, open_page):
    me = club.member()
    page = open_page(me)
    page.locator(".play-bot").get_by_text("Options").click()
    page.get_by_label("Kind of bot").select_option(label="Sharp bot")
    for game in ("Stop the Bus", "Bluffstopp"):
        page.locator(".play-bot").get_by_role("button", name=game).click()
        expect(page).to_have_url(MATCH)
        page.go_back()
    matches = club.api(me, "GET", "/me/matches")["matches"]
    assert [match["seats"][1]["bot"] for match in matches] == ["sharp", "sharp"]


def test_each_games_house_rules_fit_the_form(club, open_page):
    page = open_page(club.member(), "/tables/new/?game=stress", size="phone")
    expect(page.get_by_role("radio", name="Correspondence")).to_be_disabled()
    page.locator("#house-rules summary").click()
    label = page.get_by_text("Empty draw pile").bounding_box()
    assert label["width"] > label["height"]

    page.get_by_role("radio", name="Members only").check()
    page.get_by_role("checkbox", name="Rated").check()
    page.get_by_role("link", name="Bluffstopp").click()
    page.locator("#house-rules summary").click()
    page.get_by_label("First to").select_option("3")
    expect(page.get_by_label("Deals")).to_be_hidden()
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".house-rules")).to_contain_text(re.compile(r"First to\s+3"))
    expect(page.locator("#facts")).to_contain_text(re.compile(r"Members only\s+Rated"))


def test_the_front_page_and_the_members_list_are_accessible(club, open_page):
    member = club.member()
    open_table(club, member)
    assert_accessible_in_both_schemes(open_page(size="phone"))
    page = open_page(club.member(), "/members/", size="phone")
    page.get_by_role("searchbox").fill(member.name.lower())
    page.keyboard.press("Enter")
    expect(page.locator(".member-list li")).to_have_count(1)
    assert_accessible_in_both_schemes(page)


def test_two_members_chat_in_the_lobby_and_meet_by_play_anyone(club, open_page):
    one, staff = club.member(), club.member(is_staff=True)
    phone, desk = open_page(one, size="phone"), open_page(staff)
    desk.get_by_label("Message").fill("<i>Anybody?</i>")
    desk.get_by_role("button", name="Send").click()
    expect(phone.locator("#chat-teaser")).to_have_text(f"{staff.name}: <i>Anybody?</i>")
    phone.locator("#chat-fold summary").click()
    phone.get_by_role("button", name="Report").click()
    phone.get_by_label("What is wrong?").fill("Nothing much")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("The staff have your report.")).to_be_visible()
    desk.get_by_role("button", name="Remove").click()
    desk.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(phone.locator("#chat-lines li")).to_have_count(0)

    phone.get_by_role("button", name="Bluffstopp Live").click()
    desk.get_by_role("button", name="Bluffstopp Live 1 waiting").click()
    expect(desk).to_have_url(MATCH)
    desk.get_by_label("Message").fill("One more?")
    desk.get_by_role("button", name="Send").click()
    expect(phone.locator("#chat-lines")).to_contain_text("One more?")
    club.call(opened_long_ago, desk.url.split("/")[-2])
    phone.reload()
    phone.get_by_role("button", name="Start with bots").click()
    expect(desk.locator("body.fullscreen #chat-lines")).to_contain_text("One more?")


def opened_long_ago(match_id):
    Match.objects.filter(pk=match_id).update(created_at=F("created_at") - timedelta(seconds=19))


def test_a_challenge_from_a_profile_with_saved_rules_and_one_more_invitee(club, open_page):
    me, rival, third = club.member(), club.member(), club.member()
    page = open_page(me, f"/members/{rival.name}/", size="phone")
    page.get_by_role("link", name="Challenge").click()
    send = page.get_by_role("button", name="Send the challenge")
    expect(send).to_be_in_viewport(ratio=1)

    page.get_by_role("checkbox", name="Rated").check()
    page.locator("#invitees summary").click()
    page.get_by_role("checkbox", name=third.name).check()
    page.locator("#house-rules summary").click()
    page.get_by_label("Swap all three").check()
    page.get_by_label("Save these rules under a name").fill("Ours")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.locator("#house-rules summary").click()
    page.get_by_role("button", name="The usual").click()
    expect(page.get_by_label("Swap all three")).not_to_be_checked()
    page.get_by_role("button", name="Ours", exact=True).click()
    send.click()

    expect(page.locator("#invited li")).to_have_count(2)
    match = club.api(me, "GET", f"/matches/{page.url.split('/')[-2]}")
    assert (match["size"], match["rated"], match["options"]["swap_all"]) == (3, True, True)
