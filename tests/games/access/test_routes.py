"""Who gets through to each route, from the table in routes.txt.

Getting through means that the route itself answers, even with a refusal of its own such as "you
have no seat here". Being sent to sign in, or told that it is for members, is being turned away.
"""

import json
import re
from pathlib import Path

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from accounts.models import Member
from games.access import routes as route_access
from games.live.consumers import NoSuchSocket
from games.refusals import Refusal
from games.routing import routes as socket_routes
from games.serving.api import api
from tests.support.handshakes import identified
from tests.support.results import finished_match
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db

SIGN_IN = ("/accounts/login/?next=", "/admin/login/")
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>|\{(\w+)\}")


def read_table():
    lines = Path(__file__).with_name("routes.txt").read_text().splitlines()
    rows = [line.rsplit(maxsplit=2) for line in lines if line and not line.startswith("#")]
    assert len({route for route, *_ in rows}) == len(rows)
    return {route: {"open": when_open, "closed": closed} for route, when_open, closed in rows}


def patterns(found=None, prefix="", namespace=""):
    for each in get_resolver().url_patterns if found is None else found:
        address = prefix + str(each.pattern).strip("^$")
        if hasattr(each, "url_patterns"):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from patterns(each.url_patterns, address, inner)
        else:
            yield each.name and namespace + each.name, f"/{address}"


def all_routes():
    """By the name in the table: the method, if only one will do, and the address or the socket."""
    routes = {}
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method in map(str.upper, methods):
            routes[f"{method} {PARAMETER.sub('*', path.removeprefix('/api/v1'))}"] = method, path
    in_schema = {PARAMETER.sub("*", path) for _, path in routes.values()}
    for name, address in patterns():
        if PARAMETER.sub("*", address) not in in_schema:
            routes[name or PARAMETER.sub("*", address)] = "", address
    for each in socket_routes:
        consumer = each.callback.consumer_class
        if consumer is not NoSuchSocket:
            routes[consumer.route or f"/{each.pattern}"] = "socket", consumer.route
    return routes


def test_every_route_is_in_the_table():
    listed, routes = read_table().keys(), all_routes().keys()
    assert not routes - listed, "Add a line for each to tests/games/access/routes.txt."
    assert not listed - routes
    opened = route_access.FOR_ANYBODY | route_access.FOR_ONLOOKERS | route_access.FOR_GUESTS
    assert not opened - routes


def is_turned_away(response):
    if response.status_code == 403 and response["Content-Type"].startswith("application/json"):
        return response.json().get("code", "members_only") == "members_only"
    return response.status_code in (401, 403) or response.get("Location", "").startswith(SIGN_IN)


def ask(client, method, address):
    with transaction.atomic():
        if method:
            response = client.generic(method, address, "{}", "application/json")
        elif (response := client.get(address)).status_code == 405:
            response = client.post(address)
        transaction.set_rollback(True)
    assert response.status_code not in (405, 500), address
    return response


def opens_socket(client, route):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    try:
        identified({"headers": [(b"cookie", cookies.encode())]}, route)
    except Refusal:
        return False
    return True


def who_gets_through():
    """By route, and the routes that tell a visitor or a guest of somebody who plays elsewhere."""
    host, bystander = member("Host"), member("Bystander")
    signed_in(bystander).get("/")
    finished_match("stress", [bystander, host], rated=True)
    table(bystander), table(bystander, host, seats=2)
    match_id = finished_match("stress", [host, member("Other")])
    evening = {"name": "Friday", "kind": "evening", "game": "stress", "table_size": 2, "rounds": 2}
    for organiser in (bystander, host):
        made = signed_in(organiser).post("/api/v1/tournaments", evening, "application/json").json()
    values = {"match_id": match_id, "tournament_id": made["id"], "name": "Host", "game": "stress"}
    clients = {
        "v": Client(),
        "g": signed_in(Member.objects.create_user("Nia", is_guest=True)),
        "m": signed_in(member("Member")),
        "s": signed_in(member("Staff", is_staff=True)),
    }
    found, naming = {}, set()
    for route, (method, pattern) in all_routes().items():
        address = PARAMETER.sub(lambda part: values.get(part[part.lastindex], "1"), pattern)
        found[route] = ""
        for role, client in clients.items():
            if method == "socket":
                through = opens_socket(client, pattern)
            else:
                cookies = client.cookies.copy()
                response = ask(client, method, address)
                client.cookies = type(client.cookies)(cookies)
                through = not is_turned_away(response)
                if role in "vg" and not response.streaming and b"Bystander" in response.content:
                    naming.add(route)
            found[route] += role if through else "-"
    return found, naming


@pytest.mark.parametrize("state", ["open", "closed"])
def test_each_route_lets_through_those_whom_the_table_names(set_club, settings, state):
    settings.MESSAGES_PER_SECOND = 10**6
    set_club(closed=state == "closed")
    found, naming = who_gets_through()
    listed = {route: row[state] for route, row in read_table().items() if route in found}
    assert {route: found[route] for route in listed} == listed
    assert (naming == set()) if state == "closed" else ({"home", "history"} <= naming)


def test_a_route_that_nobody_has_listed_is_closed(set_club):
    set_club(closed=True)
    guest = Member.objects.create_user("Nia", is_guest=True)
    assert not opens_socket(Client(), "new") and not opens_socket(signed_in(guest), "new")
    assert opens_socket(signed_in(member("Member")), "new")


def test_a_guest_sees_their_own_profile_in_a_closed_club(set_club):
    set_club(closed=True)
    client = signed_in(Member.objects.create_user("Nia", is_guest=True))
    assert client.get("/members/Nia/").status_code == 200


@pytest.mark.parametrize("page", ["block", "unblock", "report"])
def test_in_a_closed_club_a_guest_can_name_only_those_whom_they_have_met(set_club, page):
    set_club(closed=True)
    guest = Member.objects.create_user("Nia", is_guest=True)
    table(member("Host"), guest), member("Bystander")
    client = signed_in(guest)
    for send in (client.get, client.post):
        for name in ("Bystander", "Nobody"):
            assert send(f"/members/{name}/{page}/").status_code == 403
    assert client.get(f"/members/Host/{page}/").status_code == 200
    assert client.post(f"/members/Host/{page}/", {"reason": "Rude"}).url == "/"
    assert client.post("/members/Host/unblock/").url == "/"
    assert not guest.blocks.exists()


def test_no_route_of_a_closed_club_answers_a_guest_differently_for_a_member_s_name(
    set_club, settings
):
    settings.MESSAGES_PER_SECOND = 10**6
    set_club(closed=True)
    guest = Member.objects.create_user("Nia", is_guest=True)
    member("Bystander")
    match_id, client = table(guest), signed_in(guest)
    client.get("/screen/")  # Else each request would be a new screen, with another QR code.
    client.get(reverse("devices"))  # Else each would give this device a new, and longer, number.
    cookies = client.cookies.copy()

    def answers(method, pattern, name):
        values = {"match_id": match_id, "name": name}
        address = PARAMETER.sub(lambda part: values.get(part[part.lastindex], "1"), pattern)
        asked = dict.fromkeys(["name", "invite", "invitees", "with", "member", "q"], name)
        body = asked | {"game": "stress", "seats": 2, "invite": [name], "invitees": [name]}
        with transaction.atomic():
            sent = [client.get(address, asked)]
            if method:
                sent.append(client.generic(method, address, json.dumps(body), "application/json"))
            transaction.set_rollback(True)
        client.cookies = type(client.cookies)(cookies.copy())
        return [(each.status_code, each.streaming or len(each.content)) for each in sent]

    for route, (method, pattern) in all_routes().items():
        if method != "socket":
            known, unknown = (answers(method, pattern, each) for each in ("Bystander", "Bystandex"))
            assert known == unknown, route
