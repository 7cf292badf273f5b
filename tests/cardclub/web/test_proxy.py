import pytest
from asgiref.sync import async_to_sync

from cardclub.web.proxy import behind_proxy


def seen(kind, **headers):
    return seen_with(kind, {f"x-forwarded-{name}".lower(): v for name, v in headers.items()})


def seen_with(kind, headers):
    found = {}

    async def application(scope, receive, send):
        found.update(scope)

    scope = {
        "type": kind,
        "scheme": "http" if kind == "http" else "ws",
        "client": ("127.0.0.1", 1234),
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
    settings.PROXIES = proxies
    assert seen("http", For=chain, Proto="https") == (client, "https")
    assert seen("websocket", For=chain, Proto="https") == (client, "wss")


def test_a_proxy_that_names_no_scheme_causes_no_redirect_loop(settings):
    settings.PROXIES, settings.CLUB_URL = 1, "https://club.example"
    assert seen("http")[1] == "https"
    assert seen("http", Proto="http")[1] == "http"


def behind(settings, **headers):
    """What the club makes of a request for its public address with these headers."""
    settings.PROXIES, settings.CLUB_URL = 1, "https://club.example"
    sent = {"host": "club.example"} | {name.replace("_", "-"): v for name, v in headers.items()}
    return seen_with("http", sent)


@pytest.mark.parametrize(
    "sign",
    [
        {"x_forwarded_proto": "http, https"},
        {"cf_visitor": '{"scheme":"https"}'},
        {"cloudfront_forwarded_proto": "https"},
        {"x_forwarded_ssl": "on"},
        {"forwarded": "for=192.0.2.1;proto=https, for=10.0.0.1;proto=http"},
        {"sec_fetch_mode": "navigate"},
        {"origin": "https://club.example"},
    ],
)
def test_tls_is_seen_through_an_inner_proxy_that_says_http(settings, sign):
    assert behind(settings, **{"x_forwarded_proto": "http"} | sign)[1] == "https"


@pytest.mark.parametrize(
    "headers",
    [
        {"x_forwarded_proto": "http", "cf_visitor": '{"scheme":"http"}'},
        {"forwarded": "proto=http"},
        {"x_forwarded_proto": "http", "sec_fetch_mode": "navigate", "host": "localhost:8000"},
    ],
)
def test_plain_http_is_still_plain(settings, headers):
    assert behind(settings, **headers)[1] == "http"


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


def test_a_redirect_loop_ends_with_what_to_change(settings, client, caplog):
    settings.SECURE_SSL_REDIRECT = True
    answers = [client.get("/rules/") for _ in range(7)]
    assert [answer.status_code for answer in answers] == [301] * 5 + [400] * 2
    assert "X-Forwarded-Proto: https" in answers[-1].text
    assert caplog.text.count("X-Forwarded-Proto: https") == 1
