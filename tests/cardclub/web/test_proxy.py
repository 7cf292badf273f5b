import pytest
from asgiref.sync import async_to_sync

from cardclub.hosting.reach import Way
from cardclub.web.proxy import behind_proxy


def seen(kind, **headers):
    return seen_with(kind, {f"x-forwarded-{name}".lower(): v for name, v in headers.items()})


def seen_with(kind, headers, peer="127.0.0.1"):
    found = {}

    async def application(scope, receive, send):
        found.update(scope)

    scope = {
        "type": kind,
        "scheme": "http" if kind == "http" else "ws",
        "client": (peer, 1234),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    async_to_sync(behind_proxy(application))(scope, None, None)
    return found["client"][0], found["scheme"]


def test_without_a_proxy_the_headers_are_ignored():
    assert seen("http", For="192.0.2.1", Proto="https") == ("127.0.0.1", "http")


@pytest.mark.parametrize(
    ("proxies", "chain", "client"),
    [
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "2001:db8::1", "2001:db8::1"),
        (1, "192.0.2.9, nonsense", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_only_what_the_proxies_added_is_believed(settings, proxies, chain, client):
    settings.PROXIES, settings.CLUB_URL = proxies, "https://club.example"
    assert seen("http", For=chain, Proto="https") == (client, "https")
    assert seen("websocket", For=chain, Proto="https") == (client, "wss")


@pytest.mark.parametrize("proxies", [0, 1])
@pytest.mark.parametrize("said", [{}, {"Proto": "http"}, {"Proto": "https"}, {"Ssl": "on"}])
def test_the_clubs_address_gives_the_scheme_whatever_a_header_says(settings, proxies, said):
    settings.PROXIES, settings.CLUB_URL = proxies, "https://club.example"
    assert (seen("http", **said)[1], seen("websocket", **said)[1]) == ("https", "wss")
    settings.CLUB_URL = "http://club.example"
    assert (seen("http", **said)[1], seen("websocket", **said)[1]) == ("http", "ws")


def behind(settings, **headers):
    """What the club makes of a request for its public address with these headers."""
    settings.PROXIES, settings.CLUB_URL = 1, "https://club.example"
    sent = {"host": "club.example"} | {name.replace("_", "-"): v for name, v in headers.items()}
    return seen_with("http", sent)


@pytest.mark.parametrize(
    ("headers", "client"),
    [
        ({"x_forwarded_for": "192.0.2.1:51234"}, "192.0.2.1"),
        ({"x_forwarded_for": "[2001:db8::1]:51234"}, "2001:db8::1"),
        ({"forwarded": 'for=192.0.2.9, For="[2001:db8::1]:4711";proto=https'}, "2001:db8::1"),
        ({"x_real_ip": "192.0.2.1"}, "192.0.2.1"),
        ({"x_real_ip": "192.0.2.9", "x_forwarded_for": "192.0.2.1"}, "192.0.2.1"),
    ],
)
def test_the_client_is_found_however_the_proxy_writes_it(settings, headers, client):
    assert behind(settings, **headers)[0] == client


def test_with_an_https_variable_the_club_s_own_machine_still_gets_plain_http(settings):
    assert behind(settings, host="localhost:8000") == ("127.0.0.1", "http")
    assert behind(settings, host="localhost:8000", x_forwarded_for="192.0.2.1")[1] == "https"


@pytest.mark.parametrize(
    ("choice", "container", "peer", "believed"),
    [
        ("tunnel", "", "127.0.0.1", True),
        ("domain", "", "::1", True),
        ("network", "", "127.0.0.1", False),
        ("tunnel", "", "192.168.1.9", False),
        ("tunnel", "", "172.17.0.1", False),
        ("tunnel", "1", "172.17.0.1", True),
        ("tunnel", "1", "192.168.1.9", False),
        ("domain", "1", "172.17.0.1", False),
    ],
)
def test_only_the_club_s_own_tunnel_or_caddy_names_the_client(
    reach_file, monkeypatch, choice, container, peer, believed
):
    monkeypatch.setenv("CARDCLUB_CONTAINER", container)
    monkeypatch.setattr("cardclub.web.proxy.default_gateway", lambda: "172.17.0.1")
    reach_file.move(Way(choice, "https://club.example.org"))
    headers = {"host": "club.example.org", "x-forwarded-for": "192.0.2.9, 192.0.2.1"}
    assert seen_with("http", headers, peer)[0] == ("192.0.2.1" if believed else peer)


@pytest.mark.parametrize("host", ["192.168.1.5:8000", "kitchen.local:8000", "localhost:8000"])
@pytest.mark.parametrize(
    ("peer", "proxies"), [("172.17.0.1", None), ("127.0.0.1", None), ("192.168.1.9", 1)]
)
def test_a_request_for_a_household_address_cannot_name_its_client(
    reach_file, settings, monkeypatch, host, peer, proxies
):
    settings.PROXIES = proxies
    monkeypatch.setenv("CARDCLUB_CONTAINER", "1")
    monkeypatch.setattr("cardclub.web.proxy.default_gateway", lambda: "172.17.0.1")
    reach_file.move(Way("tunnel", "https://club.example.org"))
    forwarded = {"x-forwarded-for": "192.0.2.1"}
    assert seen_with("http", forwarded | {"host": host}, peer) == (peer, "http")
    assert seen_with("http", forwarded | {"host": "club.example.org"}, peer)[0] == "192.0.2.1"
