import pytest

from accounts.blocks import block
from accounts.membership import delete_member
from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.deals import attempts, daily, duels
from games.deals.standings import ranked
from games.models import Match, SharedDeal
from games.refusals import Refusal
from games.results.rebuild import rebuild_results
from tests.support.accounts import browser_of
from tests.support.matches import new_member, new_members, play_out, started_match
from tests.support.results import derived
from tests.support.shared_deals import played

pytestmark = pytest.mark.django_db

DAY = 24 * 3600


def waiting(member):
    notices = Notice.objects.filter(member=member, channel="mail", state="waiting")
    return {notice.kind: notice for notice in notices}


def test_stress_is_played_across_days_with_a_notice_a_reminder_and_results(call, clock):
    anna, bo = new_member("Anna"), new_member("Bo")
    status, duel = call(anna, "POST", "/duels", {"game": "stress", "names": [" bo "], "days": 3})
    path = f"/duels/{duel['id']}"
    assert (status, duel["challenger"], duel["over"]) == (200, "Anna", False)
    challenge, reminder = waiting(bo)["duel"], waiting(bo)["duel_reminder"]
    assert words_for(challenge).title == "Anna challenges you to a duel in Stress"
    assert words_for(reminder).text == "Play by Monday 8 March at 12:00 UTC."
    assert (reminder.send_at - challenge.send_at).days == 2

    first = call(anna, "POST", f"{path}/play")[1]
    play_out(first["id"])
    assert [
        (r["state"], r["figures"], r["match"]) for r in call(bo, "GET", path)[1]["results"]
    ] == [
        ("finished", None, None),
        ("waiting", None, None),
    ]
    clock.skip(2 * DAY)
    duels.end_duels()
    second = call(bo, "POST", f"{path}/play")[1]
    assert second["view"] == first["view"]
    assert waiting(bo) == waiting(anna) == {}
    play_out(second["id"])
    duels.end_duels()
    (duel,) = call(bo, "GET", "/duels")[1]["duels"]
    assert duel["over"]
    assert [row["match"] for row in duel["results"]] == [first["id"], second["id"]]
    assert words_for(waiting(anna)["duel_over"]).title == "Your Stress duel is over"


def test_a_match_against_bots_becomes_a_hidden_first_try(call):
    anna, bo = new_members(2)
    play_out(started_match("bluffstopp", [anna], bots=3))
    match_id = play_out(started_match("bluffstopp", [anna], bots=3, options={"hand_size": 7})).id
    assert call(new_member(), "GET", f"/matches/{match_id}/record")[0] == 200
    deal = duels.challenge(anna, [bo.name], match_id=match_id)
    assert [call(viewer, "GET", f"/matches/{match_id}/record")[0] for viewer in (None, bo)] == [
        404,
        404,
    ]
    counted = derived()
    rebuild_results()
    assert derived() == counted

    ids = match_id, played(deal, bo)
    one, other = (call(bo, "GET", f"/matches/{each}/record")[1] for each in ids)
    assert one["shuffles"] == other["shuffles"]
    assert [move["move"] for move in one["moves"]] == [move["move"] for move in other["moves"]]
    assert [row.place for row in ranked(deal)] == [1, 1]


def test_only_ones_own_finished_match_against_bots_can_be_a_duel():
    anna, bo = new_members(2)
    used = play_out(started_match("stress", [anna], bots=1)).id
    duels.challenge(anna, [bo.name], match_id=used)
    for match_id, code in (
        (used, "cannot_duel"),
        (played(daily.daily_deal("stress"), anna), "cannot_duel"),
        (play_out(started_match("stress", [anna, bo])).id, "cannot_duel"),
        (started_match("stress", [anna], bots=1), "not_finished"),
        (play_out(started_match("stress", [bo], bots=1)).id, "not_seated"),
    ):
        with pytest.raises(Refusal, match=code):
            duels.challenge(anna, [bo.name], match_id=match_id)


def test_a_challenge_is_refused_with_its_cause(call, monkeypatch):
    anna, bo, blocker = new_members(3)
    block(blocker, anna)
    for changes, code in (
        ({"names": ["Nobody"]}, "unknown_friend"),
        ({"names": [anna.name]}, "how_many_friends"),
        ({"names": [bo.name] * 16}, "how_many_friends"),
        ({"names": [bo.name, blocker.name]}, "cannot_challenge"),
        ({"names": [new_member(is_guest=True).name]}, "cannot_challenge"),
        ({"days": 15}, "bad_message"),
        ({"game": "chess"}, "bad_message"),
    ):
        body = {"game": "stress", "names": [bo.name], **changes}
        assert call(anna, "POST", "/duels", body)[1]["code"] == code
    assert not SharedDeal.objects.exists()
    monkeypatch.setattr(duels, "MOST_DUELS_A_DAY", 1)
    body = {"game": "stress", "names": [bo.name]}
    assert [call(anna, "POST", "/duels", body)[0] for _ in range(2)] == [200, 429]


def test_a_duel_ends_when_its_time_is_up_or_it_waits_for_nobody(call, clock):
    anna, bo = new_members(2)
    declined, forgotten = (duels.challenge(anna, [bo.name], game="stress") for _ in range(2))
    played(declined, anna)
    running = attempts.begin(forgotten, anna)
    assert call(bo, "POST", f"/duels/{declined.pk}/decline")[1]["mine"]["state"] == "declined"
    duels.end_duels()
    assert list(SharedDeal.objects.filter(closed=True)) == [declined]
    clock.skip(3 * DAY)
    for deal in (declined, forgotten):
        assert call(bo, "POST", f"/duels/{deal.pk}/play")[1]["code"] == "deal_closed"
    play_out(running.id)
    assert [row.state for row in ranked(forgotten)] == ["finished", "missed"]


def test_a_block_takes_a_challenge_back_and_deletion_takes_the_name(call):
    anna, bo, cai = new_members(3)
    deal = duels.challenge(anna, [bo.name, cai.name], game="stress")
    block(bo, anna)
    assert (call(bo, "POST", f"/duels/{deal.pk}/play")[0], waiting(bo)) == (404, {})
    delete_member(anna)
    duel = call(cai, "GET", f"/duels/{deal.pk}")[1]
    assert (duel["challenger"], [row["name"] for row in duel["results"]]) == (None, [cai.name])
    assert words_for(waiting(cai)["duel"]).title.startswith("Former member")


def test_the_form_takes_ticked_and_typed_names_and_keeps_them_after_a_mistake(client):
    anna, bo, cai = new_member("Anna"), new_member("Bo"), new_member("Cai Li")
    client.force_login(anna)
    assert "/duels/new/?with=Bo" in client.get("/members/Bo/").text
    form = {"game": "stress", "days": 7, "with": ["Bo"], "others": "cai  li, Nobody,"}
    page = client.post("/duels/new/", form).text
    assert "No member is called Nobody." in page
    assert 'value="Bo" checked' in page
    answer = client.post("/duels/new/", form | {"others": "cai  li,"})
    deal = SharedDeal.objects.get()
    assert answer.url == deal.get_absolute_url()
    assert {attempt.member for attempt in deal.attempts.all()} == {anna, bo, cai}
    assert client.post(f"{answer.url}play/").url == Match.objects.get().get_absolute_url()


def test_a_friend_is_found_without_the_accents_unless_two_could_be_meant():
    anna, asa = new_member("Anna"), new_member("Åsa Öberg")
    deal = duels.challenge(anna, ["asa oberg"], game="stress")
    assert {attempt.member for attempt in deal.attempts.all()} == {anna, asa}
    new_member("Äsa Öberg")
    with pytest.raises(Refusal, match="unclear_name"):
        duels.challenge(anna, ["Asa Oberg"], game="stress")


def test_a_guests_profile_offers_no_duel():
    browser = browser_of(new_member("Anna"))
    for other, offered in ((new_member("Bo"), True), (new_member("Cia", is_guest=True), False)):
        assert ("/duels/new/?with=" in browser.get(f"/members/{other.name}/").text) == offered


def test_a_mangled_link_to_a_match_leads_to_the_plain_form():
    assert browser_of(new_member()).get("/duels/new/?match=a%00").url == "/duels/new/"
