"""The announcement, results, challenges and saved house rules, by API and in the lobby."""

import pytest

from accounts import reports
from accounts.blocks import block
from accounts.models import ClubPost, Notice
from accounts.notices.kinds import words_for
from games.lobby import rooms
from games.member_data import games_data
from games.models import Announcement, HouseRules, Match, RoomLine
from games.tables import invitations, member_changes
from tests.support.accounts import browser_of
from tests.support.matches import new_member, new_members
from tests.support.results import finished_match

TEXT = "**Friday** <script>x</script>\n[Map](https://example.org) [bad](javascript:alert(1))"


@pytest.fixture
def staff(db):
    return new_member(is_staff=True)


def test_staff_pin_markdown_for_members_and_html_stays_text(call, staff):
    member, guest = new_member(), new_member(is_guest=True)
    assert call(member, "PUT", "/announcement", {"text": "Mine"})[1]["code"] == "not_staff"
    assert call(staff, "PUT", "/announcement", {"text": TEXT})[0] == 204

    page = browser_of(member).get("/").text
    assert "<strong>Friday</strong> &lt;script&gt;" in page
    assert '<a href="https://example.org">Map</a> [bad]' in page
    assert "<strong>Friday" not in browser_of(guest).get("/").text
    assert call(member, "GET", "/lobby")[1]["announcement"] == TEXT
    assert not Notice.objects.exists()
    assert call(member, "DELETE", "/announcement")[0] == 403
    call(staff, "DELETE", "/announcement")
    assert call(member, "GET", "/lobby")[1]["announcement"] is None


@pytest.mark.parametrize(("text", "code"), [(" \n\0", "empty_chat"), ("x" * 1001, "long_chat")])
def test_an_announcement_has_limits(call, staff, text, code):
    assert call(staff, "PUT", "/announcement", {"text": text})[1]["code"] == code


def test_a_correction_keeps_the_end_unless_it_gives_another(call, staff, clock):
    page = browser_of(staff)
    page.post("/admin/announcement/", {"text": "At seven", "days": 3, "notify": "on"})
    ends_at = Announcement.objects.get().ends_at
    clock.skip(3600)
    shown = page.get("/admin/announcement/").context["form"]["days"].value() or ""
    page.post("/admin/announcement/", {"text": "At eight", "days": shown})
    assert Announcement.objects.values_list("text", "ends_at").get() == ("At eight", ends_at)
    call(staff, "PUT", "/announcement", {"text": "At nine"})
    assert Announcement.objects.values_list("text", "ends_at").get() == ("At nine", ends_at)

    page.post("/admin/announcement/", {"text": "At nine", "days": ""})
    assert Announcement.objects.get().ends_at is None
    assert not Notice.objects.exclude(expires_at=None).exists()
    call(staff, "PUT", "/announcement", {"text": "At nine", "days": 1})
    call(staff, "PUT", "/announcement", {"text": "At nine", "days": None})
    assert Announcement.objects.get().ends_at is None


def test_an_announcement_that_has_ended_passes_its_end_on_to_no_other(call, staff, clock):
    call(staff, "PUT", "/announcement", {"text": "Old", "days": 1})
    clock.skip(86400)
    call(staff, "PUT", "/announcement", {"text": "New"})
    assert call(staff, "GET", "/lobby")[1]["announcement"] == "New"


def test_the_staff_page_sends_it_on_and_it_ends_by_itself(call, staff, clock, settings):
    settings.CHANNEL_URLS = ["ntfy://localhost/club"]
    member, _guest = new_member(), new_member(is_guest=True)
    page = browser_of(staff)
    sent = {"text": "At **seven**", "days": 1, "notify": "on", "post": "on"}
    assert page.post("/admin/announcement/", sent).status_code == 302
    assert set(Notice.objects.values_list("member", flat=True)) == {staff.pk, member.pk}
    assert ClubPost.objects.get().params["text"] == "At seven"

    page.post("/admin/announcement/", {"text": "At eight", "days": 1})
    assert {words_for(notice).text for notice in Notice.objects.all()} == {"At eight"}
    assert "At eight" in page.get("/admin/announcement/").context["html"]
    clock.skip(86400)
    assert call(member, "GET", "/lobby")[1]["announcement"] is None
    page.post("/admin/announcement/", {"unpin": ""})
    assert not Notice.objects.filter(state=Notice.State.WAITING).exists()


def test_staff_remove_a_reported_message_from_its_report(staff):
    writer, reader = new_members(2)
    for text in ("Rude", "Kind"):
        rooms.say(None, writer, text)
    report = reports.report(reader, writer, "", "Rude", "/")
    url = f"/admin/accounts/report/{report.pk}/change/"
    page = browser_of(staff).post(url, {"_remove": ""}, follow=True)
    assert "The message is removed from every chat" in page.text
    assert RoomLine.objects.get().text == "Kind"


def test_results_leave_out_private_matches_practice_and_the_blocked(call):
    reader, winner, loser, blocked = new_members(4)
    block(reader, blocked)
    shown = finished_match("stress", [winner, loser], visibility="members")
    finished_match("stress", [loser, winner], visibility="private")
    finished_match("stress", [blocked, loser])

    results = call(reader, "GET", "/lobby")[1]["results"]
    assert [(each["match"], each["name"]) for each in results] == [(shown, winner.name)]
    assert f"{winner.name} won at Stress" in browser_of(reader).get("/").text
    assert shown not in browser_of(new_member(is_guest=True)).get("/").text


def test_a_rated_challenge_keeps_its_seat_until_it_is_answered(call):
    host, invitee, stranger = new_members(3)
    table = {"game": "stress", "seats": 2, "rated": True, "invitees": [invitee.name]}
    match_id = call(host, "POST", "/matches", table)[1]["id"]

    assert call(stranger, "POST", f"/matches/{match_id}/join", {})[1]["code"] == "no_invitation"
    assert match_id not in browser_of(stranger).get("/").text
    invitations.decline(match_id, invitee)
    match = call(stranger, "POST", f"/matches/{match_id}/join", {})[1]
    assert (match["status"], match["rated"]) == ("playing", True)


def test_one_wrong_name_opens_no_table(call):
    host, invitee = new_members(2)
    table = {"game": "bluffstopp", "seats": 3, "invitees": [invitee.name, "Nobody"]}
    assert call(host, "POST", "/matches", table)[1]["code"] == "unknown_member"
    assert not Match.objects.exists()


def test_house_rules_are_saved_replaced_downloaded_and_deleted(call):
    member, other = new_members(2)

    def save(name, **options):
        rules = {"game": "stop-the-bus", "name": name, "options": options}
        return call(member, "POST", "/me/house-rules", rules)[1]

    save("Granny’s", tokens=2)
    saved = save(" granny’s ", tokens=1)
    assert call(member, "GET", "/me/house-rules")[1] == {"house_rules": [saved]}
    assert games_data(member)["house_rules"][0]["options"]["tokens"] == 1
    assert (save("x", tokens=99)["code"], save(" ")["code"]) == ("bad_setup", "bad_rules_name")
    assert [save(str(number)) for number in range(20)][-1]["code"] == "too_many_house_rules"
    assert call(other, "DELETE", f"/me/house-rules/{saved['id']}")[0] == 404
    assert call(member, "DELETE", f"/me/house-rules/{saved['id']}")[0] == 204
    member_changes.erase_from_tables(member)
    assert not HouseRules.objects.exists()
