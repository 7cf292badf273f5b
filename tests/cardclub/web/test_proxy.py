import pytest
from asgiref.sync import async_to_sync

from cardclub.web.proxy import behind_proxy


def seen(kind, **headers):
    found = {}

    async def application(scope, receive, send):
        found.update(scope)

    scope = {
        "type": kind,
        "scheme": "http" if kind == "http" else "ws",
        "client": ("127.0.0.1", 1234),
        "headers": [(f"x-forwarded-{k}".lower().encode(), v.encode()) for k, v in headers.items()],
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
