"""Malformed requests to the real club: each gets an answer, and none a 500."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.bus_table import bus_match
from tests.support.sockets import Socket

CSRF = "c" * 32
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"
BAD_PARAMETERS = [
    "a*=nonsense''%41",
    "a*0*=x; a*=y",
    "a*=idna''%ff",
    "a*=hex''zz",
    'a="',
    ";;=",
    "é",
]
CHARSETS = ["utf-16", "hex", "rot13", "idna", "undefined", "nonsense", "utf8", "é"]


@pytest.fixture(scope="module")
def ask(club):
    staff = club.member(is_staff=True)
    signed_in = {"Cookie": staff.cookies_with(CSRF), "X-CSRFToken": CSRF}

    def ask(path, body=None, **headers):
        headers = signed_in | {name.replace("_", "-"): text for name, text in headers.items()}
        with closing(HTTPConnection("127.0.0.1", club.port)) as client:
            client.request("GET" if body is None else "POST", path, body, headers)
            answer = client.getresponse()
            text = answer.read().decode()
        assert answer.status < 500, (path, body, headers, club.output()[-3000:])
        return answer.status, text

    return ask


def admin_lists():
    return ["/admin/accounts/member/", "/admin/accounts/report/", "/admin/games/match/"]


def test_a_nul_for_the_admin_is_refused_by_name(ask):
    for path in admin_lists():
        for rest in ("%00/change/", "a%00/history/", "?q=%00", "?id=%00", "?%00=1"):
            status, text = ask(path + rest)
            assert (status, "NUL character" in text) == (400, True)
        assert ask(path, "action=cancel&_selected_action=%00", Content_Type=FORM)[0] == 400


def test_other_nonsense_for_the_admin(ask):
    huge = "9" * 30
    for path in admin_lists():
        for rest in (
            f"{huge}/change/",
            f"?id={huge}",
            f"?id__in={huge},x",
            f"?page={huge}",
            f"?member={huge}&group=x&state=x",
            "?o=x.99",
        ):
            ask(path + rest)
        for rest in ("?created_at__gte=x", "?created_at__year=99999", "?id__regex=(", '?q="'):
            ask(path + rest)


def test_a_nul_anywhere_else(club, ask):
    for path in (
        "/members/",
        "/history/",
        "/api/v1/matches",
        "/tables/new/",
        "/leaderboards/stress/",
    ):
        ask(f"{path}?q=%00&game=%00&opponent=%00&member=%00&page=%00&invite=%00&status=%00")
    for path in ("/members/%00/", "/matches/%00/", "/api/v1/members/%00", "/static/%00"):
        assert ask(path)[0] == 404
    name = club.member().cookie.partition("=")[0]
    assert ask("/", Cookie=f'{name}="aaaaaaaa\\000aaaa"')[0] == 200


@pytest.mark.parametrize("kind", [FORM, MULTIPART])
def test_a_form_in_another_charset_is_told_so(ask, kind):
    status, text = ask("/language/", "language=en", Content_Type=f"{kind}; charset=utf-16")
    assert (status, "must be sent in UTF-8" in text) == (400, True)


def test_any_content_type(ask):
    status, text = ask("/api/v1/matches", "{}", Content_Type="application/json; a*=nonsense''%41")
    assert (status, "Content-Type is malformed" in text) == (400, True)
    for parameter in BAD_PARAMETERS + [f"charset={name}" for name in CHARSETS]:
        for kind in (FORM, MULTIPART, "multipart/form-data", "application/json"):
            for path in ("/language/?a=%41", "/api/v1/matches"):
                ask(path, "language=en", Content_Type=f"{kind}; {parameter}")


def test_a_program_may_name_any_charset_and_a_form_may_come_in_parts(ask):
    table = '{"game": "stress", "seats": 2}'
    for charset in ("utf-8", '"UTF-8"', "latin1", "nonsense"):
        kind = f"application/json; charset={charset}"
        assert ask("/api/v1/matches", table, Content_Type=kind)[0] == 200
    for charset in ("UTF-8", "utf8", "us-ascii"):
        assert ask("/language/", "language=en", Content_Type=f"{FORM}; charset={charset}")[0] < 400

    def part(more):
        return f'--b\r\nContent-Disposition: form-data; name="language"{more}\r\n\r\nen\r\n--b--'

    assert ask("/language/", part(""), Content_Type=f"{MULTIPART}; charset=UTF8")[0] < 400
    for parameter in BAD_PARAMETERS:
        for path in ("/language/", "/api/v1/matches"):
            ask(path, part(f"; {parameter}").encode(), Content_Type=MULTIPART)


def test_any_other_header(ask):
    names = ["Accept", "Accept_Language", "Accept_Encoding", "Authorization", "Referer", "Origin"]
    names += ["Daphne_Root_Path", "Range", "If_Modified_Since", "If_None_Match", "Host", "Cookie"]
    for name in names:
        for text in ("é", "http://[", "Bearer é", "a/b; a*=nonsense''%41", "a/b; a*0*=x; a*=y"):
            for path in ("/accounts/password/reset/", "/api/v1/me", "/static/css/base.css"):
                ask(path, **{name: text})
            ask("/language/", "language=en", Content_Type=FORM, **{name: text})


def test_too_many_fields(ask):
    fields = "a=1&" * 1500
    status, text = ask(f"/history/?{fields}", Content_Type="text/plain; charset=utf-8")
    assert (status, "too many parameters" in text) == (400, True)
    assert ask("/language/", fields, Content_Type=FORM)[0] == 400


def test_a_nul_in_a_header_never_reaches_the_database(ask):
    assert ask("/", User_Agent="a\0b")[0] == 400


def test_what_postgresql_cannot_store_is_refused_on_a_socket(club):
    player = club.member()
    match = bus_match(club, [player, club.member()])
    socket = Socket(club, f"/ws/matches/{match.id}/?since={'9' * 5000}", token=player.token)
    socket.next("match")
    for value in (r'"\u0000"', r'"\ud800"', "9" * 30, "9" * 5000, "NaN", "1e999", "[" * 3000):
        for message in (
            '{"move": %s, "step": 0, "key": "k"}',
            '{"move": "stop", "step": %s, "key": "k"}',
            '{"move": "stop", "step": 0, "key": %s}',
            '{"type": "seen", "revision": %s}',
        ):
            assert socket.answer_to(message % value)["type"] == "refused"
    assert socket.move("stop")["type"] == "ack"
    socket.connection.close()
