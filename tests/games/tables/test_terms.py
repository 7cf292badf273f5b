"""The host changes an open table, and nobody who has sat down is committed to more."""

import pytest

from accounts.presence import note_seen
from games.models import Match
from games.tables import level_terms, open_tables
from games.tables.terms import change_terms
from tests.support.matches import table_of
from tests.support.refusals import refused
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def asa():
    return member("Åsa")


@pytest.fixture
def piet():
    return member("Piet")


def for_whoever_comes(host, *others, **setup):
    return table(host, *others, seats=16, host_starts=True, **setup)


def room(who, match_id):
    return signed_in(who).get(f"/matches/{match_id}/")


def send(host, match_id, *, by_script=True, **changes):
    fields = room(host, match_id).context["form"].choices() | changes
    headers = {"X-Live-Regions": "1"} if by_script else {}
    return signed_in(host).post(f"/tables/{match_id}/terms/", fields, headers=headers)


def test_every_choice_reaches_the_table_and_the_hosts_next_one(asa):
    match_id = for_whoever_comes(asa)
    plain = {"pace": "correspondence", "visibility": "members"}
    plain |= {"rated": True, "remind_only": True, "practice_clock": True}
    options = {"tokens": 1, "stand_on_last_turn": True, "swap_all": True, "stake": 25}
    answer = send(asa, match_id, seats=5, correspondence_seconds=7200, **plain, **options)
    assert answer.status_code == 204
    options |= {"deals": None, "head_start": None}
    alike = Match.objects.filter(turn_seconds=7200, options=options, **plain)
    assert (alike.get().size, alike.get().host_starts) == (5, False)
    assert (alike.get().due_at - alike.get().created_at).days == 7
    signed_in(asa).post("/tables/new/", {"game": "stop-the-bus", "rated": "on"})
    assert alike.exclude(pk=match_id).get().size == 16


def test_those_seated_see_a_change_and_only_the_host_has_the_form(asa, piet):
    match_id = for_whoever_comes(asa, piet)
    send(asa, match_id, live_seconds=0, tokens=1, visibility="private")
    page = room(piet, match_id).text
    assert all(words in page for words in ("No clock", "Tokens: 1", "Private"))
    assert 'id="table-form"' not in page
    with refused("not_host"):
        change_terms(match_id, piet, turn_seconds=60)


@pytest.mark.parametrize(
    "more", [{"rated": True}, {"pace": "correspondence"}, {"options": {"stake": 6}}]
)
def test_nobody_who_has_sat_down_is_committed_to_more(asa, piet, more):
    match_id = for_whoever_comes(asa, piet, options={"stake": 5})
    with refused("agreed_terms"):
        change_terms(match_id, asa, **more)
    assert change_terms(match_id, asa, options={"stake": 0}).options["stake"] == 0


def test_nobody_sits_down_to_terms_that_changed_after_their_page_was_drawn(asa, piet):
    match_id, client = for_whoever_comes(asa), signed_in(piet)
    assert 'name="agreed" value="live False 0"' in room(piet, match_id).text
    change_terms(match_id, asa, rated=True)
    page = client.post(f"/tables/{match_id}/join/", {"agreed": "live False 0"}, follow=True)
    assert "Look again." in page.text
    assert len(table_of(match_id).seats) == 1
    client.post(f"/tables/{match_id}/join/", {"agreed": "live True 0"})
    with refused("fixed_terms"):
        change_terms(match_id, asa, turn_seconds=15)


def test_a_table_with_a_guest_stays_open_to_guests(asa):
    with refused("no_guests"):
        match_id = for_whoever_comes(asa, member("Nia", is_guest=True))
        change_terms(match_id, asa, visibility="members")


def test_a_table_that_becomes_rated_loses_its_help(asa):
    match_id = for_whoever_comes(asa)
    level_terms.set_help(match_id, asa, 0, head_start=2, hints=True)
    changed = change_terms(match_id, asa, rated=True)
    assert (changed.rated, changed.options["head_start"]) == (True, None)
    assert not changed.seats[0].state.hints


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"stake": "101"}, "Stake: "),
        ({"stake": "9" * 5000}, "Stake: "),
        ({"tokens": "["}, "Tokens: "),
        ({"deals": 5, "stake": 2}, "there is no stake with a head start"),
        ({"live_seconds": 0, "rated": True}, "A rated table needs a clock."),
        ({"seats": 2}, "start the match yourself"),
    ],
)
def test_a_refused_change_names_its_cause_and_changes_nothing(asa, piet, bad, said):
    match_id = for_whoever_comes(asa, piet)
    before = table_of(match_id).revision
    answer = send(asa, match_id, **bad)
    assert (answer.status_code, said in answer.text) == (409, True)
    assert table_of(match_id).revision == before


def test_a_time_that_a_program_chose_outlasts_another_change(asa):
    match_id = for_whoever_comes(asa, turn_seconds=47)
    send(asa, match_id, tokens=1)
    assert (table_of(match_id).turn_seconds, table_of(match_id).options["tokens"]) == (47, 1)


@pytest.mark.parametrize(
    ("choices", "estimate", "advised"),
    [
        ({}, "Takes about 6 minutes.", False),
        ({"pace": "correspondence"}, "About 28 visits: 7 days", True),
        ({"pace": "correspondence", "tokens": 1}, "About 8 visits: 2 days", False),
    ],
)
def test_the_estimate_follows_the_choices(asa, choices, estimate, advised):
    match_id = for_whoever_comes(asa)
    send(asa, match_id, **choices)
    page = room(asa, match_id)
    assert estimate in page.text
    assert page.context["could_be_shorter"] is advised


def test_house_rules_are_saved_and_deleted(asa):
    match_id = for_whoever_comes(asa, options={"tokens": 1, "swap_all": True})
    send(asa, match_id, by_script=False, rules_name="Quick", save_rules="")
    assert room(asa, match_id).context["rules_chosen"] == "Quick"
    send(asa, match_id, by_script=False, delete_rules=asa.house_rules.get().pk)
    assert room(asa, match_id).context["rules_chosen"] == "Tokens: 1, Swap all three: Yes"


def test_the_api_needs_no_seats_and_changes_only_what_is_named(asa):
    client, json = signed_in(asa), "application/json"
    opened = client.post("/api/v1/matches", {"game": "bluffstopp"}, json).json()
    assert (opened["size"], opened["host_starts"]) == (6, True)
    path = f"/api/v1/matches/{opened['id']}/terms"
    changed = client.put(path, {"pace": "correspondence", "options": {"deals": 3}}, json).json()
    assert changed["options"] == opened["options"] | {"deals": 3}
    assert (changed["turn_seconds"], changed["host_starts"]) == (86400, True)
    for bad in ({"options": {"head_start": [1] * 6}}, {"options": {"x": 1}}, {"seats": 99}):
        assert client.put(path, bad, json).json()["code"] == "bad_setup"


def test_an_address_that_was_listed_admits_nobody_when_its_table_turns_private(
    client, set_club, asa
):
    set_club(signup="invitation")
    match_id = for_whoever_comes(asa)
    link = room(asa, match_id).context["link"]
    change_terms(match_id, asa, visibility="private")
    assert client.get(f"/matches/{match_id}/").context["guest_form"] is None
    assert client.get(link).context["guest_form"]


def test_a_host_who_has_gone_is_called_and_then_anybody_may_start(clock, asa, piet):
    note_seen(asa.pk)
    match_id = for_whoever_comes(asa, piet)
    assert not asa.notices.exists()
    with refused("not_host"):
        open_tables.start_now(match_id, piet)
    clock.skip(301)
    open_tables.join(match_id, member("Nils"))
    assert {notice.kind for notice in asa.notices.filter(state="waiting")} == {"table_full"}
    assert open_tables.start_now(match_id, piet).size == 3
    assert not asa.notices.filter(state="waiting", kind="table_full").exists()
