"""Every way of ending a sign-in, against pages, the API, an open socket and a new one."""

import re

import pytest
import requests
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import membership
from accounts.links import password_link
from accounts.models import Member
from accounts.sign_in import keys

NEW_PASSWORD = "x y z 9 8"


def link_for(name):
    return keys.link_of(keys.issue(Member.objects.get(name=name), keys.Source.STAFF))


def reset_link_for(name):
    return password_link(Member.objects.get(name=name))


def change(name, *steps):
    for step in steps:
        getattr(membership, step)(Member.objects.get(name=name))


def expire(key):
    Session.objects.filter(session_key=key).update(expire_date=timezone.now())


class Browser(requests.Session):
    def __init__(self, club, member):
        super().__init__()
        self.club, self.name, self.trust_env = club, member.name, False

    def send_form(self, address, page=None, **fields):
        shown = self.get(self.club.url + page if page else address)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', shown.text)[1]
        to = self.club.url + address if page else shown.url
        self.post(to, {"csrfmiddlewaretoken": token, **fields}).raise_for_status()

    def sign_in(self):
        self.send_form(self.club.call(link_for, self.name))
        return self

    def press(self, path, **fields):
        self.send_form(path, path, **fields)

    def first(self, path, button):
        return re.search(rf'name="{button}" value="(\d+)"', self.get(self.club.url + path).text)[1]

    @property
    def session(self):
        return next(cookie for cookie in self.cookies if cookie.name.endswith("-session"))


DEVICES, TOKENS = "/settings/devices/", "/settings/tokens/"
# How it is done from `own`, the browser that is tested, or from `other`; and what it ends.
ENDINGS = {
    "sign out": (lambda own, other: own.press("/accounts/logout/"), {"cookie"}),
    "sign that device out": (
        lambda own, other: other.press(DEVICES, sign_out=other.first(DEVICES, "sign_out")),
        {"cookie"},
    ),
    "sign the others out": (
        lambda own, other: other.press(DEVICES, sign_out_others=""),
        {"cookie"},
    ),
    "expiry": (lambda own, other: own.club.call(expire, own.session.value), {"cookie"}),
    "revoke the token": (
        lambda own, other: other.press(TOKENS, revoke=other.first(TOKENS, "revoke")),
        {"token"},
    ),
    "change the password": (
        lambda own, other: other.press("/settings/password/", new_password=NEW_PASSWORD),
        {"cookie", "token"},
    ),
    "reset the password": (
        lambda own, other: other.send_form(
            own.club.call(reset_link_for, own.name), password1=NEW_PASSWORD
        ),
        {"cookie", "token"},
    ),
    "the member command": (
        lambda own, other: own.club.run("member", own.name, "--password", NEW_PASSWORD),
        {"cookie", "token"},
    ),
    "suspension": (
        lambda own, other: own.club.call(change, own.name, "suspend"),
        {"cookie", "token"},
    ),
    "suspension, then restoring": (
        lambda own, other: own.club.call(change, own.name, "suspend", "restore"),
        {"cookie"},
    ),
    "deletion": (lambda own, other: other.press("/settings/delete/"), {"cookie", "token"}),
}


def is_seated(socket):
    return socket.next("match", "refused").get("you") is not None


@pytest.mark.parametrize("how", ENDINGS)
def test_an_ended_sign_in_opens_nothing(club, connect, how):
    end, ended = ENDINGS[how]
    member, host = club.member(), club.member()
    match_id = club.api(host, "POST", "/matches", {"game": "stop-the-bus", "seats": 2})["id"]
    club.api(member, "POST", f"/matches/{match_id}/join")
    own, other = Browser(club, member).sign_in(), Browser(club, member).sign_in()
    ways = {
        "cookie": {"Cookie": f"{own.session.name}={own.session.value}"},
        "token": {"Authorization": f"Bearer {member.token}"},
    }
    path = f"/ws/matches/{match_id}/"
    opened = {way: connect(path, **headers) for way, headers in ways.items()}
    assert all(map(is_seated, opened.values()))

    end(own, other)

    for way, headers in ways.items():
        works = way not in ended
        # The new socket comes first, as a page would delete the session that it refuses.
        assert is_seated(connect(path, **headers)) == works, way
        assert club.request("GET", "/api/v1/me", headers=headers)[0] == (200 if works else 401), way
        if not works:
            assert opened[way].next("refused")["code"] == "signed_out"
            assert opened[way].close_code() == 4401
    page = club.request("GET", "/settings/", headers=ways["cookie"])[1]
    assert (member.name in page) == ("cookie" not in ended)
