import gzip

import pytest
from django.urls import get_resolver

from cardclub.web.compression import COMPRESSED
from tests.support.matches import new_members, play_out, started_match
from tests.support.tables import signed_in, table

pytestmark = pytest.mark.django_db
GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture
def people():
    return new_members(2)


def test_every_listed_route_exists():
    for route in COMPRESSED:
        namespace, _, name = route.rpartition(":")
        resolver = get_resolver().namespace_dict[namespace][1] if namespace else get_resolver()
        assert name in resolver.reverse_dict, route


def test_lists_and_finished_matches_are_compressed_for_those_who_ask(people):
    finished = play_out(started_match("stop-the-bus", people, options={"tokens": 1})).id
    client = signed_in(people[0])
    replay = f"/api/v1/matches/{finished}/replay"
    for path in ("/", "/history/", f"/matches/{finished}/review/", replay):
        plain = client.get(path)
        packed = client.get(path, headers=GZIP | {"Sec-Fetch-Site": "same-origin"})
        assert "Content-Encoding" not in plain
        assert packed["Content-Encoding"] == "gzip"
        assert "Accept-Encoding" in packed["Vary"]
        assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 2
        assert len(gzip.decompress(packed.content)) == len(plain.content)


def test_settings_chat_and_the_state_of_a_table_are_never_compressed(people):
    running = started_match("stop-the-bus", people)
    waiting = table(people[0], visibility="private")
    client = signed_in(people[0])
    for path in (
        f"/api/v1/matches/{running}",
        f"/api/v1/matches/{running}/chat",
        f"/api/v1/matches/{waiting}",
        "/api/v1/chat",
        "/settings/",
        "/settings/tokens/",
    ):
        answer = client.get(path, headers=GZIP)
        assert answer.status_code == 200, path
        assert "Content-Encoding" not in answer, path
        assert "Accept-Encoding" not in answer.get("Vary", ""), path
        assert "no-transform" in answer["Cache-Control"], path


def test_a_post_and_a_download_tell_a_proxy_not_to_compress_them(people):
    client = signed_in(people[0])
    said = client.post("/api/v1/chat", {"text": "Hej"}, "application/json")
    assert said["Cache-Control"] == "no-transform"
    assert {"no-store", "no-transform"} <= {
        *client.post("/settings/data/")["Cache-Control"].split(", ")
    }
    assert "no-transform" not in client.get("/history/").get("Cache-Control", "")


def test_a_replay_holds_no_text_that_a_member_chose(people):
    running = started_match("stop-the-bus", people)
    client = signed_in(people[0])
    said = client.post(f"/api/v1/matches/{running}/chat", {"text": "Guess"}, "application/json")
    assert said.status_code < 300
    replay = client.get(f"/api/v1/matches/{running}/replay").text
    assert '"frames"' in replay
    assert not any(text in replay for text in ("Guess", *(each.name for each in people)))


@pytest.mark.parametrize(
    "cause",
    [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"X-Live-Regions": "1"}],
)
def test_a_request_that_somebody_else_can_cause_is_not_compressed(people, cause):
    running, waiting = started_match("stop-the-bus", people), table(people[0], visibility="private")
    client = signed_in(people[0])
    for path in ("/", f"/matches/{running}/", f"/matches/{waiting}/"):
        assert client.get(path, headers=GZIP)["Content-Encoding"] == "gzip"
        answer = client.get(path, headers=GZIP | cause)
        assert answer.status_code == 200
        assert "Content-Encoding" not in answer
        assert "no-transform" in answer["Cache-Control"]
