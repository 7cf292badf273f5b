from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.actions.promised_seed import open_promised_table
from games.engine.setup import Setup
from games.models import Invitation, Match
from games.rules import GAMES
from games.rules.fair_shuffle import commitment
from tests.support.tables import member, queries_of, signed_in

pytestmark = pytest.mark.django_db
BUS = "/tables/new/?game=stop-the-bus"


@pytest.fixture
def host():
    return signed_in(member("Åsa"))


def filled_in(client, path=BUS, **choices):
    page = client.get(path).context
    untouched = {field.name: field.value() for field in page["form"] if field.value() is not None}
    return {**untouched, "commitment": page["commitment"], "entropy": "abc123", **choices}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_untouched_form_opens_a_default_table_with_the_promised_seed(host, game):
    path = f"/tables/new/?game={game.key}"
    sent = filled_in(host, path)
    response = host.post(path, sent)
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    ticked = {"fewest_cards": True} if game.key == "bluffstopp" else {}
    assert match.options == {option.name: option.default for option in game.options} | ticked
    assert (match.pace, match.turn_seconds) == ("live", game.live_turn.default)
    assert (match.commitment, match.seats.get().entropy) == (sent["commitment"], "abc123")
    assert match.seed not in host.get(response.url).text


def test_every_choice_reaches_the_table(host):
    plain = {"pace": "correspondence", "visibility": "members"}
    plain |= {"rated": True, "remind_only": True, "practice_clock": True}
    options = {"tokens": 1, "stand_on_last_turn": True, "swap_all": True, "stake": 25}
    host.post(BUS, filled_in(host, seats=16, correspondence_seconds=7200, **plain, **options))
    assert Match.objects.filter(size=16, turn_seconds=7200, options=options, **plain).exists()


def test_stress_says_why_it_is_live_only(host):
    path = "/tables/new/?game=stress"
    assert "Stress has no turns" in host.get(path).text
    form = host.post(path, filled_in(host, path, pace="correspondence")).context["form"]
    assert "Stress has no turns" in form.errors["pace"][0]


@pytest.mark.parametrize(
    "bad",
    [{"stake": "101"}, {"stake": "9" * 5000}, {"seats": "\0"}, {"tokens": "["}, {"entropy": "\0"}],
)
def test_an_error_keeps_what_was_chosen(host, bad):
    page = host.post(BUS, filled_in(host, visibility="private", **bad))
    assert page.context["form"].errors
    assert page.context["form"]["visibility"].value() == "private"
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("choices", "estimate", "advised"),
    [
        ({}, "Takes about 6 minutes.", False),
        ({"pace": "correspondence"}, "About 28 visits: 7 days", True),
        ({"pace": "correspondence", "tokens": 1}, "About 8 visits: 2 days", False),
    ],
)
def test_the_estimate_follows_the_choices(host, choices, estimate, advised):
    page = host.get("/tables/new/", choices, headers={"X-Live-Regions": "1"})
    assert estimate in page.text
    assert page.context["could_be_shorter"] is advised


def test_a_table_can_be_opened_for_a_guest(host):
    piet = member("Piet")
    path = f"{BUS}&invite=piet"
    host.post(path, filled_in(host, path))
    assert Invitation.objects.get().member == piet
    assert Match.objects.filter(size=2, visibility="private").exists()
    assert filled_in(host, f"{path}&visibility=public")["visibility"] == "public"
    assert host.get(f"{BUS}&invite=åsa").context["guest"] is None


@pytest.mark.parametrize(
    ("game", "kept"),
    [
        ("stop-the-bus", {"seats": "8", "pace": "correspondence", "tokens": "1", "stake": 0}),
        ("bluffstopp", {"seats": 4, "pace": "correspondence", "correspondence_seconds": "7200"}),
        ("stress", {"seats": 2, "pace": "live", "ace_wraps": False}),
    ],
)
def test_a_change_of_game_keeps_the_choices_that_it_offers(host, game, kept):
    chosen = "seats=8&pace=correspondence&correspondence_seconds=7200&visibility=members&rated=true"
    options = "tokens=1&stake=%00&ace_wraps=false"
    shown = filled_in(host, f"/tables/new/?game={game}&{chosen}&{options}")
    assert shown.items() >= (kept | {"visibility": "members", "rated": True}).items()


def test_a_form_sent_twice_opens_one_table(host):
    sent = filled_in(host)
    assert host.post(BUS, sent).url == host.post(BUS, sent).url
    assert Match.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_twice_at_once_opens_one_table():
    asa, seed = member("Åsa"), "5e" * 32

    def send(_):
        try:
            return open_promised_table(
                asa, Setup("stress", 2), shown=commitment(seed), seed=seed, entropy="", bots=[]
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(send, range(3))) == {Match.objects.get().pk}


def test_a_hash_that_another_table_has_used_is_replaced_before_sitting_down(host):
    sent = filled_in(host)
    host.post("/tables/bot/", {"game": "stress", "bot": "plain", "commitment": sent["commitment"]})
    page = host.post(BUS, sent)
    assert "out of date" in page.text
    host.post(BUS, sent | {"commitment": page.context["commitment"]})
    assert Match.objects.get(game="stop-the-bus").commitment == page.context["commitment"]


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("stop-the-bus", [("sharp", "")] * 3),
        ("bluffstopp", [("sharp", "")] * 3),
        ("stress", [("sharp", "fierce")]),
    ],
)
def test_one_click_starts_a_match_against_the_chosen_bots(host, game, bots):
    shown = host.get("/").context["commitment"]
    host.post(
        "/tables/bot/", {"game": game, "bot": "sharp", "speed": "fierce", "commitment": shown}
    )
    match = Match.objects.get()
    assert (match.status, match.commitment) == ("playing", shown)
    assert list(match.seats.filter(member=None).values_list("bot", "speed")) == bots
    assert host.get("/").context["bot_form"]["bot"].value() == "sharp"


def test_practice_is_private_until_the_member_says_otherwise(client, host):
    practise = {"game": "stop-the-bus", "bot": "plain"}
    unseen = host.post("/tables/bot/", practise | {"private": "on"}).url
    assert client.get(unseen).status_code == 302
    assert host.get("/").context["bot_form"]["private"].value() is True
    assert client.get(host.post("/tables/bot/", practise).url).status_code == 200
    assert host.get("/").context["bot_form"]["private"].value() is False


def test_visitors_are_sent_to_sign_in(client):
    for path in ("/tables/new/", "/tables/bot/"):
        assert client.post(path).url == f"/accounts/login/?next={path}"


def test_the_form_makes_few_queries(host):
    assert queries_of(host, BUS) <= 8


def test_the_form_opens_as_it_was_last_sent_on_any_device():
    asa = member("Åsa")
    host, path = signed_in(asa), "/tables/new/?game=bluffstopp"
    chosen = {"seats": "5", "pace": "correspondence", "rated": True, "deals": "3"}
    host.post(path, filled_in(host, path, fewest_cards="", **chosen))

    elsewhere = signed_in(asa)
    assert (
        filled_in(elsewhere, "/tables/new/").items() >= (chosen | {"fewest_cards": False}).items()
    )
    assert filled_in(elsewhere, f"{path}&seats=3")["seats"] == "3"
    assert filled_in(elsewhere, BUS)["pace"] == "live"


def test_a_challenge_is_rated_like_the_last_table_and_leaves_its_seats_alone(host):
    member("Piet")
    host.post(BUS, filled_in(host, seats=6, rated=True))
    path = f"{BUS}&invite=Piet"
    host.post(path, filled_in(host, path))
    challenge = Invitation.objects.get(keeps_seat=True).match
    assert (challenge.size, challenge.rated, challenge.visibility) == (2, True, "members")
    assert filled_in(host).items() >= {"seats": "6", "visibility": "public"}.items()


def test_those_ticked_are_invited_once(host):
    for name in ("Piet", "Chloé", "Nils"):
        member(name)
    path = f"{BUS}&invite=Piet"
    assert host.get(path).context["invitable"] == ["Chloé", "Nils", "Piet"]
    sent = filled_in(host, path, seats=3, invitees=["", "Chloé", "Nils"])
    assert host.post(path, sent).url == host.post(path, sent).url
    assert sorted(Invitation.objects.values_list("member__name", flat=True)) == ["Chloé", "Nils"]


def test_house_rules_are_saved_and_deleted_without_losing_the_choices(host):
    sent = filled_in(host, tokens=1, swap_all=True, seats=5, rules_name="Quick", save_rules="")
    page = host.post(BUS, sent, follow=True).context
    assert (page["rules_chosen"], page["form"]["seats"].value()) == ("Quick", "5")

    del sent["save_rules"]
    page = host.post(BUS, sent | {"delete_rules": page["saved_rules"][0][0].pk}, follow=True)
    assert page.context["rules_chosen"] == "Tokens: 1, Swap all three: Yes"
    assert not Match.objects.exists()
