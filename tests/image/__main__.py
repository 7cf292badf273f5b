"""`make image`: builds the container image, and takes a club through its life in it."""

import json
import re
import sys
import tempfile
import time
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from cardclub.hosting.home import Home
from cardclub.hosting.postgres import cluster_version
from tests.image.engines import IMAGE, STOP_SECONDS, choose_engine, said
from tests.support.club import CHECKOUT, PASSWORD, Club, wait_until

KEPT = CHECKOUT / "tests/upgrades/clubs"
SETUP_CODE = "seven of hearts"
# No line of the image's /etc/passwd names this user.
STRANGER = "4321:4321"
# What a phone knows the host by. The club can see neither that name nor that port.
OUTSIDE = "kitchen.local:8123"


class Browser:
    """Asks on loopback, as if through the host's name and published port."""

    def __init__(self, club):
        self.address = f"http://127.0.0.1:{club.port}"
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def open(self, path, form=None):
        data = urlencode(form).encode() if form else None
        with self.opener.open(Request(self.address + path, data, {"Host": OUTSIDE})) as answer:
            self.path = answer.url.removeprefix(self.address)
            return answer.read().decode()

    def send(self, path, form, action=None):
        page = self.open(path)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        return self.open(action or self.path, form | {"csrfmiddlewaretoken": token})


@contextmanager
def running(engine, club, volume, user):
    """A new container on the volume, which must open, be healthy, and stop cleanly in time."""
    env = {"CARDCLUB_SETUP_CODE": SETUP_CODE}
    with (
        club.log.open("w") as log,
        engine.started(volume, user, club.port, env, log) as (process, inside, stop),
    ):

        def is_open():
            assert process.poll() is None, f"The container ended:\n{club.output()}"
            return "The club is open" in club.output()

        wait_until(is_open, "the club to open")
        inside(*engine.health_check())
        yield inside
        asked = time.monotonic()
        status = stop()
        print(f"  stopped in {time.monotonic() - asked:.1f} s of the {STOP_SECONDS} allowed")
    assert status == 0 and "The club has stopped." in club.output(), club.output()
    assert not re.search("Traceback|Downloading|Warning", club.output()), club.output()
    state = engine.run(volume, user, "pg_controldata", "postgres")
    assert re.search(r"cluster state: +shut down\n", state), state


def set_up(browser):
    browser.send("/", {"code": SETUP_CODE}, action="/admin/setup/")
    answers = {"club-name": "Kitchen", "club-time_zone": "UTC", "club-signup": "invitation"}
    browser.send(
        browser.path, answers | {"username": "Åsa", "password": PASSWORD, "reach": "network"}
    )


def play_a_match(club, member, scratch):
    """The example bot of the docs plays the club's own, which needs the worker."""
    page = (CHECKOUT / "docs/programmers/api.md").read_text()
    (bot := scratch / "bot.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    address = f"http://127.0.0.1:{club.port}"
    assert "Place" in said(sys.executable, bot, address, member.token, env={}, timeout=300)


def finished(club, member):
    return {
        match["id"] for match in club.api(member, "GET", "/me/matches?status=finished")["matches"]
    }


def check_a_club_s_life(engine, club, volume):
    browser = Browser(club)
    step("A new club, under a user id that has no name: setting up, and a match")
    with running(engine, club, volume, STRANGER) as inside:
        set_up(browser)
        asa = SimpleNamespace(token=inside("cardclub", "member", "Åsa", "--token").split()[-1])
        assert f"http://{OUTSIDE}/" in inside("cardclub", "member", "Bo")
        play_a_match(club, asa, club.folder)
        (match,) = finished(club, asa)
        record = club.api(asa, "GET", f"/matches/{match}/record")
        inside("cardclub", "backup", "club.backup")
        table = club.api(asa, "POST", "/matches", {"game": "stop-the-bus", "seats": 2})["id"]

    step("A new container on the same volume")
    with running(engine, club, volume, STRANGER):
        assert club.api(asa, "GET", f"/matches/{table}")["status"] == "open"
        # The browser is still signed in, and a table's link is one that a phone can open.
        assert f'id="table-link" value="http://{OUTSIDE}/' in browser.open(f"/matches/{table}/")

    step("Going back to the backup")
    engine.run(volume, STRANGER, "mv", "postgres", "postgres-old")
    engine.run(volume, STRANGER, "cardclub", "restore", "club.backup")
    with running(engine, club, volume, STRANGER):
        assert club.api(asa, "GET", f"/matches/{match}/record") == record
        assert club.request("GET", f"/api/v1/matches/{table}", member=asa)[0] == 404
        (phone := Browser(club)).send("/accounts/login/", {"login": "ÅSA", "password": PASSWORD})
        assert "Åsa" in phone.open("/settings/")


def check_an_update(engine, club, volume):
    """The last release's club, in a data folder that this machine's own PostgreSQL made."""
    name = max(KEPT.glob("*.backup"), key=lambda file: [*map(int, file.stem.split("."))])
    kept = json.loads(name.with_suffix(".json").read_text())
    club.run("restore", name)
    theirs = cluster_version(Home(club.home))
    ours = int(re.search(r"\d+", engine.run(volume, None, "postgres", "--version"))[0])
    step(f"The club of {name.stem}, from a data folder of PostgreSQL {theirs}, as the usual user")
    if theirs > ours or sys.platform != "linux":
        print("  the image cannot open that folder, so it restores the backup")
        engine.run(volume, None, "sh", "-c", "cat > old.backup", input=name.read_bytes())
        engine.run(volume, None, "cardclub", "restore", "old.backup")
        theirs = ours
    else:
        said(
            "tar",
            "-cf",
            packed := club.folder / "home.tar",
            "-C",
            club.home,
            "postgres",
            "secret-key",
        )
        engine.run(volume, None, "tar", "-x", input=packed.read_bytes())
    with running(engine, club, volume, None):
        assert (f"has moved to PostgreSQL {ours}" in club.output()) == (theirs < ours)
        assert finished(club, SimpleNamespace(token=kept["token"])) & set(kept["matches"])
    others = "caddy version && for one in /opt/cardclub/postgresql-*/bin/*; do $one --version; done"
    engine.run(volume, None, "sh", "-ec", others)


def step(words):
    print(f"{words}...", flush=True)


def main():
    engine = choose_engine()
    began = time.monotonic()
    engine.build()
    built = time.monotonic()
    for check in (check_a_club_s_life, check_an_update):
        with tempfile.TemporaryDirectory() as scratch, engine.volume() as volume:
            check(engine, Club(Path(scratch)), volume)
    print(
        f"The image {IMAGE} works. It is {engine.megabytes()} MB, was built in "
        f"{built - began:.0f} s, and was tried in {time.monotonic() - built:.0f} s."
    )


if __name__ == "__main__":
    main()
