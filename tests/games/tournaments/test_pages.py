from datetime import timedelta

from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from accounts.models import ClubPost, Member, Notice
from accounts.notices.club_channel import placeholder
from games.models import Tournament
from games.tournaments import organising
from tests.support.matches import new_member, new_members
from tests.support.tables import queries_of, signed_in
from tests.support.tournaments import decide_round, overview, planned, send_form, started


def test_the_form_has_good_defaults_and_its_time_is_the_members_own(clock):
    client = signed_in(new_member(time_zone="Europe/Stockholm", time_zone_known=True))
    assert "Takes about" in client.get("/tournaments/new/").text
    assert 'value="2027-03-05T19:00"' in client.get("/tournaments/new/").text
    chosen = {"name": "<b>Friday</b>", "game": "bluffstopp", "starts_at": "2027-03-05T19:00"}
    answer = send_form(client, "/tournaments/new/", **chosen)
    evening = Tournament.objects.get()
    assert answer.url == evening.get_absolute_url()
    assert evening.starts_at.isoformat() == "2027-03-05T18:00:00+00:00"
    assert evening.options["bluffstopp"]["fewest_cards"] is True
    page = client.get(answer.url).text
    assert "&lt;b&gt;Friday" in page and "Fri 5 Mar 19:00" in page


def test_a_game_for_each_round_a_change_of_time_and_a_refusal_that_keeps_the_choices(clock):
    organiser, player = new_members(2)
    client = signed_in(organiser)
    send_form(client, "/tournaments/new/", name="Mix", game="mixed", round_count=3)
    evening = Tournament.objects.get()
    assert evening.games == ["stop-the-bus", "bluffstopp", "stress"]
    path = evening.get_absolute_url()
    signed_in(player).post(f"{path}take-part/", {"do": "join"})
    refused = send_form(client, f"{path}change/", name="Kept", starts_at="2020-01-01T10:00")
    assert "between now and a year" in refused.text and 'value="Kept"' in refused.text
    send_form(client, f"{path}change/", starts_at="2027-03-09T20:00")
    assert overview(evening).tournament.games == ["stop-the-bus", "bluffstopp", "stress"]
    waiting = Notice.objects.filter(member=player, channel="mail", state="waiting")
    assert waiting.get(kind="tournament_reminder").send_at.isoformat()[:16] == "2027-03-09T19:30"
    assert waiting.filter(kind="tournament_changed").count() == 1
    assert signed_in(player).get(f"{path}change/").url == path


def test_opening_the_page_near_the_start_checks_in_but_not_after_a_forfeit(clock):
    member = new_member()
    evening = planned([member], starts_at=timezone.now() + timedelta(hours=2))
    client, path = signed_in(member), evening.get_absolute_url()
    assert "Open this page in the hour before" in client.get(path).text
    clock.skip(3600)
    assert "You are checked in" in client.get(path).text
    evening.entrants.update(left_out=True)
    assert "I am back" in client.get(path).text
    client.post(f"{path}take-part/", {"do": "check-in"})
    assert overview(evening).present == {member.pk}


def test_a_finished_evening_shows_in_history_on_the_profile_and_in_the_list(clock):
    members = new_members(3)
    evening = started(members, round_count=1)
    client = signed_in(members[0])
    match_id = overview(evening).tables[1][0].match_id
    assert evening.get_absolute_url() in client.get(f"/matches/{match_id}/").text
    decide_round(evening, 1)
    assert "adds no randomness" in client.get(f"/matches/{match_id}/review/").text
    for path in (evening.get_absolute_url(), f"{evening.get_absolute_url()}screen/"):
        assert f"{members[0].name} wins." in client.get(path).text
    for path in ("/history/", "/tournaments/"):
        assert "Friday cards" in client.get(path).text
    assert "Tournaments won" in client.get(f"/members/{members[0].name}/").text
    assert "Tournaments won" not in client.get(f"/members/{members[1].name}/").text


def test_the_page_costs_the_same_for_any_field(clock):
    few, many = started(new_members(3)), started(new_members(12))
    client = signed_in(new_member())
    assert queries_of(client, few.get_absolute_url()) >= queries_of(client, many.get_absolute_url())


def test_the_calendar_file(clock, client):
    starts_at = timezone.now() + timedelta(days=1)
    evening = planned(name="Åsa; cards, too", starts_at=starts_at)
    league = planned(kind="league", round_count=3, starts_at=starts_at)

    def events(tournament):
        file = client.get(f"{tournament.get_absolute_url()}calendar.ics").content
        return [(e["summary"], e["dtstart"].dt) for e in Calendar.from_ical(file).walk("VEVENT")]

    assert events(evening) == [("Åsa; cards, too", starts_at)]
    assert events(league)[2] == ("Friday cards, round 3", starts_at + timedelta(days=14))


def test_in_a_closed_club_a_link_shows_it_and_a_guest_enters_only_a_friendly_one(clock, set_club):
    set_club(closed=True, guests=True, signup="invitation")
    friendly, rated = planned(visibility="private"), planned(rated=True)
    visitor, path = Client(), friendly.get_absolute_url()
    assert visitor.get("/tournaments/").status_code == 302
    assert "Join with just a name" not in visitor.get(rated.get_absolute_url()).text
    assert "Join with just a name" in visitor.get(path).text
    assert visitor.post(f"/accounts/guest/?next={path}", {"name": "Nils"}).url == path
    for each in (friendly, rated):
        visitor.post(f"{each.get_absolute_url()}take-part/", {"do": "join"})
    assert [entry.tournament for entry in Member.objects.get(name="Nils").entries.all()] == [
        friendly
    ]
    assert visitor.get("/tournaments/new/").status_code == 403


def test_a_private_one_is_listed_only_for_those_in_it(clock):
    member = new_member()
    evening = planned([member], visibility="private")
    assert "Friday cards" in signed_in(member).get("/tournaments/").text
    assert "Friday cards" not in signed_in(new_member()).get("/tournaments/").text
    organising.end(evening.pk, evening.organiser)
    assert "is cancelled" in signed_in(member).get(evening.get_absolute_url()).text


def test_the_clubs_channel_hears_of_a_public_one_and_its_winner(clock, settings):
    settings.CHANNEL_URLS = ["json://localhost/club"]
    members = new_members(3)
    for visibility in ("private", "members", "public"):
        decide_round(started(members, round_count=1, visibility=visibility), 1)
    posts = ClubPost.objects.order_by("pk").values_list("params", flat=True)
    assert [(post["title"], post["text"], post["members"]) for post in posts] == [
        ("Card evening: Friday cards", "Stop the Bus.", []),
        ("Friday cards is decided", f"{placeholder(members[0])} wins.", [members[0].pk]),
    ]
