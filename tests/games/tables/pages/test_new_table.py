import pytest

from games.models import Invitation, Match
from games.rules import GAMES
from games.tables import open_tables, setups
from tests.support.tables import member, queries_of, signed_in

pytestmark = pytest.mark.django_db
BUS = "/tables/new/?game=stop-the-bus"


@pytest.fixture
def asa():
    return member("Åsa")


@pytest.fixture
def host(asa):
    return signed_in(asa)


def filled_in(client, path=BUS, **choices):
    page = client.get(path).context
    untouched = {"pace": "live", "rated": "false", "csrfmiddlewaretoken": str(page["csrf_token"])}
    return {**untouched, "commitment": page["commitment"], "entropy": "abc123", **choices}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_picking_a_game_opens_a_table_for_whoever_comes_with_the_promised_seed(host, game):
    sent = filled_in(host, game=game.key)
    response = host.post("/tables/new/", sent)
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    ticked = {"fewest_cards": True} if game.key == "bluffstopp" else {}
    assert match.options == {option.name: option.default for option in game.options} | ticked
    assert (match.pace, match.turn_seconds) == ("live", game.live_turn.default)
    assert (match.size, match.host_starts) == (game.seats[-1], True)
    assert (match.commitment, match.seats.get().entropy) == (sent["commitment"], "abc123")
    assert match.seed not in host.get(response.url).text


def test_a_link_can_name_the_terms_and_what_it_gets_wrong_is_ignored(host):
    path = f"{BUS}&pace=correspondence&rated=true&seats=8&tokens=1&stake=%00&ace_wraps=false"
    page = host.get(path).context
    assert page["by_correspondence"] and page["rated"]
    host.post(path, filled_in(host, pace="correspondence", rated="on"))
    match = Match.objects.get(size=8, host_starts=False, pace="correspondence", rated=True)
    assert (match.options["tokens"], match.options["stake"]) == (1, 0)


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"game": "stress", "pace": "correspondence"}, "Stress has no turns"),
        ({"game": "chess"}, "Choose a game."),
        ({"seats": "\0"}, "The match starts: "),
        ({"entropy": "\0"}, "entropy must be"),
    ],
)
def test_a_wrong_choice_is_named_and_opens_no_table(host, bad, said):
    assert said in host.post(BUS, filled_in(host, **bad), follow=True).text
    assert not Match.objects.exists()


@pytest.mark.parametrize(("rated", "visibility"), [("false", "private"), ("on", "members")])
def test_a_challenge_keeps_a_seat_and_starts_when_it_is_accepted(host, rated, visibility):
    piet, path = member("Piet"), f"{BUS}&invite=piet"
    sent = filled_in(host, path, rated=rated)
    assert host.post(path, sent).url == host.post(path, sent).url
    match = Invitation.objects.get(member=piet, keeps_seat=True).match
    assert (match.size, match.visibility, match.rated) == (2, visibility, rated == "on")
    assert open_tables.join(match.pk, piet).status == "playing"
    assert host.get(f"{BUS}&invite=åsa").context["challenged"] is None
    host.post(BUS, filled_in(host))
    assert Match.objects.exclude(pk=match.pk).get().visibility == "public"


def test_a_number_of_seats_from_an_earlier_day_is_not_kept(asa, host):
    setups.remember(asa, "stop-the-bus", {"seats": "3", "tokens": "1", "live_seconds": "0"})
    host.post(BUS, filled_in(host, rated="on"))
    match = Match.objects.get()
    assert (match.size, match.options["tokens"], match.turn_seconds) == (16, 1, 45)


def test_a_hash_that_another_table_has_used_is_replaced_before_sitting_down(host):
    sent = filled_in(host)
    host.post("/tables/bot/", {"game": "stress", "bot": "chick", "commitment": sent["commitment"]})
    page = host.post(BUS, sent, follow=True)
    assert "out of date" in page.text
    host.post(BUS, sent | {"commitment": page.context["commitment"]})
    assert Match.objects.get(game="stop-the-bus").commitment == page.context["commitment"]


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("stop-the-bus", [("owl", "")] * 3),
        ("bluffstopp", [("owl", "")] * 3),
        ("stress", [("owl", "fierce")]),
    ],
)
def test_one_click_starts_a_match_against_the_chosen_bots(host, game, bots):
    shown = host.get("/").context["commitment"]
    host.post("/tables/bot/", {"game": game, "bot": "owl", "commitment": shown})
    match = Match.objects.get()
    assert (match.status, match.commitment) == ("playing", shown)
    assert list(match.seats.filter(member=None).values_list("bot", "speed")) == bots
    assert host.get("/").context["bot_form"]["bot"].value() == "owl"


@pytest.mark.parametrize(("remembered", "animal"), [("plain", "badger"), ("sharp", "owl")])
def test_forms_offer_the_animals_whatever_was_chosen_last(host, remembered, animal):
    session = host.session
    session["last_bot"] = {"bot": remembered, "speed": "steady", "private": True}
    session.save()
    form = host.get("/").context["bot_form"]
    assert (form["bot"].value(), form["private"].value()) == (animal, True)
    offered = [bot for bot, _ in form.fields["bot"].choices]
    assert offered == ["ladder", "chick", "rabbit", "badger", "fox", "owl"]


def test_the_seal_is_sent_with_each_form_and_shown_in_the_waiting_room_alone(host):
    seal = host.get("/").context["commitment"]
    for path in ("/", BUS, f"/members/{host.get('/').context['user'].name}/"):
        page = host.get(path).text
        assert f'name="commitment" value="{seal}"' in page
        assert "Fair shuffle" not in page
    assert f"<code>{seal}</code>" in host.post(BUS, filled_in(host), follow=True).text


@pytest.mark.parametrize("stake", [0, 5])
def test_a_stake_is_unfolded_and_listed_only_where_there_is_one(host, stake):
    room = host.post(BUS, filled_in(host, stake=stake), follow=True).text
    assert ("<dt>Stake</dt>" in room) == bool(stake)
    assert ('id="fold-stake" open' in room) == bool(stake)


def test_practice_is_private_until_the_member_says_otherwise(client, host):
    practise = {"game": "stop-the-bus", "bot": "chick"}
    unseen = host.post("/tables/bot/", practise | {"private": "on"}).url
    assert client.get(unseen).status_code == 302
    assert host.get("/").context["bot_form"]["private"].value() is True
    assert client.get(host.post("/tables/bot/", practise).url).status_code == 200
    assert host.get("/").context["bot_form"]["private"].value() is False


def test_visitors_are_sent_to_sign_in(client):
    for path in ("/tables/new/", "/tables/bot/"):
        assert client.post(path).url == f"/accounts/login/?next={path}"


def test_the_form_makes_few_queries(host):
    assert queries_of(host, BUS) <= 9
