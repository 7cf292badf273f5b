"""Every route that the club has is asked, so a new one is covered without being listed here."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from accounts.models import ClubPost, Notice
from games.deals import attempts, daily, duels
from games.deals.standings import today
from games.models import Match
from games.refusals import Refusal
from games.tasks import tend_shared_deals
from tests.support.downloads import text_of
from tests.support.matches import move_for, new_member, new_members, play_out, started_match
from tests.support.shared_deals import fixed_deal, played
from tests.support.sockets import Socket

DAY = 24 * 3600
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, route)
        elif "^" not in route:
            yield route


def client_of(member):
    client = Client(raise_request_exception=False)
    if member:
        client.force_login(member)
    return client


def everything_shown(member, deal, match_id, player):
    """By address: the answer to a GET of every route, and to a POST at the match."""
    known = {"match_id": match_id, "pk": match_id, "duel_id": deal.pk, "name": player.name}
    known |= {"game": deal.game, "day": str(deal.day or today())}
    query = f"?eyes=all&member={player.name}&status=finished&match={match_id}&q={player.name}"
    client, shown = client_of(member), {}
    for route in routes():
        path = PARAMETER.sub(lambda found: known.get(found[1], "1"), route)
        if "healthz" in path or "jsi18n" in path:
            continue
        for method in ("GET", "POST") if "match_id" in route else ("GET",):
            answer = client.generic(method, path + query, "{}", "application/json")
            text = text_of(answer) if answer.streaming else answer.content.decode(errors="replace")
            shown[method, route] = answer.status_code, text
    download = client.post(reverse("my-data"))
    shown["POST", "download"] = (
        download.status_code,
        text_of(download) if download.streaming else "",
    )
    return shown


def assert_hidden(member, deal, match_id, player, listed=False):
    shown = everything_shown(member, deal, match_id, player)
    assert sum("match_id" in route for _, route in shown) > 50
    talon = Match.objects.get(pk=match_id).talons.last().cards
    for (method, route), (status, text) in shown.items():
        assert deal.seed not in text, route
        assert talon not in text, route
        if "match_id" in route:
            assert 300 <= status < 500, (method, route)
        # Staff are told that a private match exists, so that they can cancel it.
        elif status == 200 and not listed and not route.startswith("/admin/"):
            assert f"/matches/{match_id}/" not in text, route
            assert f'"{match_id}"' not in text.replace(f'value="{match_id}"', ""), route


def may_see(member, match_id):
    client = client_of(member)
    paths = [f"/matches/{match_id}/{end}" for end in ("", "record.json", "shuffle-check.json")]
    paths += [f"/api/v1/matches/{match_id}{end}" for end in ("", "/record", "/replay?eyes=all")]
    (seen,) = {client.get(path).status_code == 200 for path in paths}
    return seen


@pytest.fixture(autouse=True)
def no_limit(settings):
    settings.MESSAGES_PER_SECOND = 10**6


@pytest.mark.parametrize("viewer", ["visitor", "guest", "staff", "playing", "past midnight"])
def test_no_route_shows_the_daily_deal_to_somebody_who_has_not_finished(clock, viewer):
    deal, player = fixed_deal("bluffstopp"), new_member()
    match_id = played(deal, player)
    member = new_member(is_guest=viewer == "guest", is_staff=viewer == "staff")
    if viewer in ("playing", "past midnight"):
        attempts.begin(deal, member)
    if viewer in ("visitor", "guest", "past midnight"):
        clock.skip(DAY)
    assert_hidden(None if viewer == "visitor" else member, deal, match_id, player)


def test_the_search_finds_the_cards_once_they_may_be_seen(clock):
    deal, (player, member) = fixed_deal("bluffstopp"), new_members(2)
    match_id = played(deal, player)
    played(deal, member)
    shown = everything_shown(member, deal, match_id, player)
    leaks = {route for (_, route), (_, text) in shown.items() if deal.seed in text}
    assert leaks >= {"/api/v1/matches/<match_id>/record", "download"}


@pytest.mark.parametrize("viewer", ["challenged", "outsider"])
def test_no_route_shows_a_duel_made_from_a_public_match(clock, viewer):
    anna, bo, outsider = new_members(3)
    match_id = play_out(started_match("bluffstopp", [anna], bots=2)).id
    deal = duels.challenge(anna, [bo.name], match_id=match_id)
    if viewer == "outsider":
        attempts.begin(deal, bo)
        clock.skip(4 * DAY)
    assert_hidden(bo if viewer == "challenged" else outsider, deal, match_id, anna, listed=True)


def test_the_cards_open_to_each_member_when_they_can_no_longer_play_them(clock):
    deal, (player, quitter, slow, absent) = fixed_deal("stress"), new_members(4)
    match_id = played(deal, player)
    quit_id, slow_id = (attempts.begin(deal, member).id for member in (quitter, slow))

    def seen():
        return [may_see(member, match_id) for member in (quitter, slow, absent)]

    assert seen() == [False, False, False]
    move_for(quit_id, 0, "leave")
    assert seen() == [True, False, False]
    clock.skip(DAY)
    assert seen() == [True, False, True]
    play_out(slow_id)
    assert seen() == [True, True, True]


def test_a_day_that_has_been_looked_at_cannot_be_played_when_the_clock_goes_back(clock):
    deal, (player, member) = fixed_deal("stress"), new_members(2)
    match_id = played(deal, player)
    clock.skip(DAY)
    assert may_see(member, match_id)
    clock.skip(-DAY)
    with pytest.raises(Refusal, match="deal_closed"):
        daily.play_today("stress", member)


def test_declining_a_duel_shows_nothing_while_it_can_be_played(clock):
    anna, bo, cai = new_members(3)
    deal = duels.challenge(anna, [bo.name, cai.name], game="stress")
    match_id = played(deal, anna)
    duels.decline(deal, bo)
    assert not may_see(bo, match_id)
    clock.skip(3 * DAY)
    assert may_see(bo, match_id)


def test_notices_and_posts_hold_no_seed_match_or_card(clock, settings):
    settings.CHANNEL_URLS = ["json://channel.invalid"]
    anna, bo = new_members(2)
    deals = [fixed_deal("bluffstopp"), duels.challenge(anna, [bo.name], game="bluffstopp", days=1)]
    secrets = [*(played(deal, anna) for deal in deals), *(deal.seed for deal in deals)]
    clock.skip(DAY)
    tend_shared_deals()
    rows = [*Notice.objects.values("url", "params"), *ClubPost.objects.values("url", "params")]
    assert ClubPost.objects.exists()
    assert Notice.objects.filter(kind="duel_over").exists()
    text = json.dumps(rows)
    assert not any(secret in text for secret in secrets)
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b|\\u266", text)


def test_starts_at_once_give_one_match_and_sockets_keep_its_secret(club):
    player, other = club.member(), club.member()

    def start(member):
        return club.api(member, "POST", "/daily/stress")["id"]

    def look(member):
        socket = Socket(club, f"/ws/matches/{match_id}/", token=member and member.token)
        try:
            return socket.next("match", "refused")["type"]
        finally:
            socket.connection.close()

    with ThreadPoolExecutor(6) as pool:
        (match_id,) = set(pool.map(start, [player] * 6))
    resign = {"move": "leave", "step": 0, "key": "k"}
    club.api(player, "POST", f"/matches/{match_id}/moves", resign)
    assert [look(None), look(other), look(player)] == ["refused", "refused", "match"]
    own_id = start(other)
    assert look(other) == "refused"
    club.api(other, "POST", f"/matches/{own_id}/moves", resign)
    assert [look(None), look(other)] == ["refused", "match"]
