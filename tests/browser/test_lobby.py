"""Finding and setting up a table, in a real browser against a real club."""

import re

from playwright.sync_api import expect

from games.models import Seat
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
    host = open_page(club.member(), None, size="phone", new_profile=True)
    host.context.add_init_script(PLAIN_HTTP)
    host.goto("/tables/new/")
    assert_accessible_in_both_schemes(host)
    host.get_by_role("button", name="Stop the Bus").dblclick()
    host.get_by_text("Clock, rules and who may come").click()
    host.get_by_role("radio", name="Correspondence").check()
    expect(host.locator("#estimate")).to_contain_text("visits")
    expect(host.get_by_text("no way to tell you")).to_be_visible()
    host.get_by_role("button", name="Make it shorter").click()
    expect(host.get_by_label("Tokens", exact=True)).to_have_value("1")
    expect(host.locator("#advice")).to_be_hidden()
    host.get_by_role("radio", name="Live").check()
    host.get_by_role("checkbox", name="Rated").check()
    host.get_by_role("radio", name="Private").check()
    expect(host.get_by_role("checkbox", name="Rated")).not_to_be_checked()
    expect(host.locator("#facts")).to_contain_text(re.compile(r"Live.*Private\s+Friendly", re.S))

    host.locator("#invite summary").click()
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

    host.get_by_role("radio", name="Correspondence").click()
    expect(host.locator("#terms-refused")).to_contain_text("Others have sat down")
    expect(host.get_by_role("radio", name="Live")).to_be_checked()
    host.locator("[name=live_seconds]").select_option("120")
    expect(guest.locator("#facts")).to_contain_text("2 minutes a turn")

    guest.locator("#how-to-play summary").click()
    guest.get_by_role("link", name="Learn Stop the Bus").click()
    host.get_by_role("button", name="Add a bot").click()
    host.get_by_role("button", name="Start with 3 players").click()
    expect(guest.get_by_role("alert")).to_contain_text("match has started")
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
    page.get_by_label("Kind of bot").select_option(label="Owl bot")
    for game in ("Stop the Bus", "Bluffstopp"):
        page.locator(".play-bot").get_by_role("button", name=game).click()
        expect(page).to_have_url(MATCH)
        page.go_back()
    matches = club.api(me, "GET", "/me/matches")["matches"]
    assert [match["seats"][1]["bot"] for match in matches] == ["owl", "owl"]
    for match in matches:
        commitment, entropy = club.call(entropy_of, match["id"], me.name)
        assert page.evaluate("key => localStorage[key]", f"entropy:{commitment}") == entropy


def test_each_games_house_rules_fit_the_form(club, open_page):
    page = open_page(club.member(), None, size="phone")

    def open_house_rules(game):
        page.goto("/tables/new/")
        page.get_by_role("button", name=game).click()
        page.locator("#change-terms > summary").click()
        page.locator("#house-rules > summary").click()

    open_house_rules("Stress")
    expect(page.get_by_role("radio", name="Correspondence")).to_be_disabled()
    label = page.locator("#table-form").get_by_text("Empty draw pile").bounding_box()
    assert label["width"] > label["height"]

    open_house_rules("Bluffstopp")
    page.get_by_role("radio", name="Members only").check()
    page.get_by_role("checkbox", name="Rated").check()
    page.get_by_label("First to").select_option("3")
    expect(page.get_by_label("Deals")).to_be_hidden()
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


def test_two_members_chat_in_the_lobby_and_play_together(club, open_page):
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

    phone.get_by_text("Play together").click()
    phone.get_by_role("button", name="Bluffstopp New table").click()
    desk.get_by_role("button", name=f"Bluffstopp Join {one.name}").click()
    expect(desk).to_have_url(MATCH)
    commitment, entropy = club.call(entropy_of, desk.url.split("/")[-2], staff.name)
    assert desk.evaluate("key => localStorage[key]", f"entropy:{commitment}") == entropy
    desk.get_by_label("Message").fill("One more?")
    desk.get_by_role("button", name="Send").click()
    expect(phone.locator("#chat-lines")).to_contain_text("One more?")
    phone.get_by_role("button", name="Add a bot").click()
    phone.get_by_role("button", name="Start with 3 players").click()
    expect(desk.locator("body.fullscreen #chat-lines")).to_contain_text("One more?")


def test_a_challenge_from_a_profile_with_saved_rules_and_one_more_invitee(club, open_page):
    me, rival, third = club.member(), club.member(), club.member()
    page = open_page(me, f"/members/{rival.name}/", size="phone")
    page.get_by_role("link", name="Challenge").click()
    page.get_by_role("checkbox", name="Rated").check()
    page.get_by_role("button", name="Stop the Bus").click()

    page.locator("#invite summary").click()
    page.get_by_label("Invite a member by name").fill(third.name)
    page.keyboard.press("Enter")
    expect(page.locator("#invited li")).to_have_count(2)
    folds = [page.locator(f"#{fold} > summary") for fold in ("change-terms", "house-rules")]
    for fold in folds:
        fold.click()
    page.get_by_label("Swap all three").check()
    expect(page.locator("#facts")).to_contain_text("Swap all three")
    page.get_by_label("Save these rules under a name").fill("Ours")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved.")).to_be_visible()
    for fold in folds:
        fold.click()
    page.get_by_role("button", name="The usual").click()
    expect(page.locator("#facts")).not_to_contain_text("Swap all three")
    page.get_by_label("The match starts").select_option("3")
    page.get_by_role("button", name="Ours", exact=True).click()
    expect(page.locator("#facts")).to_contain_text("Swap all three")
    match = club.api(me, "GET", f"/matches/{page.url.split('/')[-2]}")
    assert (match["size"], match["rated"], match["options"]["swap_all"]) == (3, True, True)


def test_a_half_typed_line_stays_in_view_as_the_lobby_grows_above_it(club, open_page):
    me, other = club.member(), club.member()
    page = open_page(me, size="phone")
    for fold in ("#together", "#chat-fold"):
        page.locator(f"{fold} > summary").click()
    field = page.get_by_label("Message")
    field.fill("Half a li")
    field.evaluate("field => field.scrollIntoView({block: 'end', behavior: 'instant'})")

    table = open_table(club, other)
    expect(page.locator(f"#open-tables #match-{table}")).to_be_attached()
    expect(field).to_be_in_viewport(ratio=0.9, timeout=1000)
    club.api(other, "POST", "/chat", {"text": "Who plays?"})
    expect(page.locator("#chat-lines")).to_contain_text("Who plays?")
    expect(field).to_be_in_viewport(ratio=0.9, timeout=1000)
    club.api(other, "POST", f"/matches/{table}/invitations", {"name": me.name})
    expect(page.get_by_text(f"{other.name} invites you")).to_be_attached()
    expect(field).to_be_in_viewport(ratio=0.9, timeout=1000)
    expect(field).to_be_focused()
    expect(field).to_have_value("Half a li")
