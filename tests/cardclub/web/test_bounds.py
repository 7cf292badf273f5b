"""What one connection can make a real web process send, read and hold."""

import asyncio
import json
import socket as tcp
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from unittest.mock import Mock

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from cardclub.web.sockets import MOST_WAITING, BoundedSocket
from games.access.limits import MOST_STRIKES
from games.models import ChatLine
from tests.support.club import wait_until
from tests.support.sockets import Socket

LARGEST_BODY = settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def line_to(club):
    """A connection whose own end holds little, so that what is unread stays at the club."""
    line = tcp.socket()
    line.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 4096)
    line.settimeout(60)
    line.connect(("127.0.0.1", club.port))
    return line


def head(start, *headers):
    return "\r\n".join([f"{start} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def answer_on(line):
    answer = HTTPResponse(line)
    answer.begin()
    return answer


def open_table(club, member):
    return club.api(member, "POST", "/matches", {"game": "stop-the-bus", "seats": 6})["id"]


def test_the_size_limit_is_only_on_what_comes_in(club):
    ann = club.member()
    match_id = open_table(club, ann)
    for _ in range(10):
        club.api(ann, "POST", f"/matches/{match_id}/chat", {"text": "🂡" * 500})
    socket = Socket(club, f"/ws/matches/{match_id}/", token=ann.token)
    assert len(json.dumps(socket.next("match"), ensure_ascii=False).encode()) > 16 * 1024
    socket.send("x" * 17_000)
    with pytest.raises(ConnectionClosed):
        socket.next("refused")


@pytest.mark.parametrize("where", ["match", "lobby"])
def test_a_socket_that_keeps_being_refused_is_closed(club, where):
    path = f"/ws/matches/{open_table(club, club.member())}/" if where == "match" else "/ws/lobby/"
    socket = Socket(club, path)
    if where == "match":
        assert socket.answer_to({"move": "x", "step": 0, "key": "k" * 8000})["key"] is None
        assert socket.answer_to({"move": "x", "step": 0, "key": "k" * 100})["key"] == "k" * 100
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(3 * MOST_STRIKES):
            socket.send("nonsense")
        socket.next()
    assert closed.value.rcvd.code == 4429


def test_a_socket_that_never_reads_is_dropped(club):
    logged = len(club.output())
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 1000
    ann = club.member()
    with line_to(club) as line:
        line.sendall(
            head(
                f"GET /ws/matches/{open_table(club, ann)}/",
                f"Authorization: Bearer {ann.token}",
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
            )
        )
        assert b" 101 " in line.recv(4096)
        with pytest.raises(ConnectionError):
            for _ in range(400):
                line.sendall(pings)
    assert "Traceback" not in club.output()[logged:]


def test_messages_do_not_pile_up_before_the_consumer():
    socket = BoundedSocket()
    socket.transport, socket.factory, socket.client_addr = Mock(), Mock(), None
    socket.state, socket.application_queue = socket.STATE_OPEN, asyncio.Queue()
    while not socket.transport.pauseProducing.called:
        socket.onMessage(b"{}", False)
        assert socket.application_queue.qsize() <= MOST_WAITING + 1
    socket.state = socket.STATE_CLOSING
    socket.onMessage(b"{}", False)
    assert socket.application_queue.qsize() == MOST_WAITING + 1


@pytest.mark.parametrize("expect", [(), ("Expect: 100-continue",)])
def test_a_body_that_is_announced_too_large_is_refused_before_it_is_sent(club, expect):
    with line_to(club) as line:
        line.sendall(head("POST /api/v1/matches", "Content-Length: 200000000", *expect))
        answer = answer_on(line)
        assert (answer.status, json.load(answer)["code"]) == (413, "too_large")
        assert answer.will_close


def test_a_body_in_chunks_is_refused_as_it_passes_the_limit(club):
    with line_to(club) as line:
        line.sendall(head("POST /accounts/login/", "Transfer-Encoding: chunked"))
        line.sendall(b"%x\r\n" % 200_000_000 + b"x" * (LARGEST_BODY + 1))
        answer = answer_on(line)
        assert answer.status == 413
        assert b"at most 256 KB" in answer.read()
        with pytest.raises(ConnectionError):
            while True:
                line.sendall(b"x" * 100)


@pytest.mark.parametrize(("size", "status"), [(LARGEST_BODY, 403), (20 * LARGEST_BODY, 413)])
def test_a_client_that_sends_all_before_it_reads_gets_its_answer(club, size, status):
    with closing(HTTPConnection("127.0.0.1", club.port)) as client:
        client.request("POST", "/accounts/login/", b"x" * size)
        assert client.getresponse().status == status


def chatter(match_id, member_id, lines):
    said = {"match_id": match_id, "member_id": member_id, "at": timezone.now(), "text": "🂡" * 500}
    ChatLine.objects.bulk_create(ChatLine(revision=n, **said) for n in range(lines))


def reword_last_line():
    ChatLine.objects.filter(pk=ChatLine.objects.latest("pk").pk).update(text="Late")


def club_is_reading_chat():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE query LIKE '%games_chatline%'"
            " AND pid <> pg_backend_pid() AND state_change > now() - interval '1 s'"
        )
        return cursor.rowcount > 0


def test_downloads_go_at_their_readers_pace_and_keep_nobody_waiting(club):
    ann, csrf = club.member(), "c" * 32
    club.call(chatter, open_table(club, ann), ann.id, 5000)
    cookie = f"Cookie: {ann.cookies_with(csrf)}"
    lines = [line_to(club) for _ in range(4)]
    for line in lines:
        line.sendall(head("POST /settings/data/", cookie, f"X-CSRFToken: {csrf}"))
    answers = [answer_on(line) for line in lines]
    assert club.request("GET", "/rules/")[0] == 200
    wait_until(lambda: not club.call(club_is_reading_chat))
    club.call(reword_last_line)
    chat = json.load(answers[0])["chat"]
    assert (len(chat), [line["text"] for line in chat].count("Late")) == (5000, 1)
    for each in (*answers, *lines):
        each.close()
