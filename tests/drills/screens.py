"""A paired screen that is switched on through the whole drill, and what must hold for it."""

import json
import re
import secrets
import threading
import time

from django.conf import settings

from games.engine.encoding import as_json
from games.engine.records import moments
from games.models import Match
from tests.drills.players import Player

POLL = 1.5
# A result is covered only some seconds after a match's last move.
PATIENCE = 30


def cookie_name():
    return settings.SCREEN_COOKIE_NAME


def onlookers_views(match_id):
    """By step, as JSON gives them."""
    match = Match.objects.get(pk=match_id)
    views = [match.rules.view(moment.state, ()) for moment in moments(match)]
    return json.loads(as_json(views))


class Picture(Player):
    """The screen's socket for one match. It is offered no move, and so makes none."""

    def __init__(self, ports, match_id, cookie):
        super().__init__(ports, match_id, None, match_id)
        self.cookie, self.messages = cookie, []

    def _way_in(self):
        return f"/ws/screen/{self.match_id}/", {"Cookie": self.cookie}

    def _take(self, message):
        super()._take(message)
        if message["type"] == "match":
            self.messages.append(message)

    def _is_wanted(self):
        return False


class Screen(threading.Thread):
    """Follows the first member of a tournament's field."""

    def __init__(self, field):
        super().__init__(daemon=True)
        self.field, self.stack, self.pictures = field, field.stack, {}
        self.cookie = f"{self.stack.club.call(cookie_name)}={secrets.token_urlsafe(32)}"
        self.dismissed = self.lost_pairing = False
        code = "".join(re.search(r'id="code".*>(\w+)</span> <span>(\w+)<', self._html()).groups())
        self.stack.club.api(field.members[0], "POST", "/me/screens", {"code": code})

    def run(self):
        while not self.dismissed:
            scene = self._scene()
            self.lost_pairing |= 'id="code"' in (scene.get("html") or "")
            if (table := scene.get("table")) and table["id"] not in self.pictures:
                picture = Picture(self.stack.ports, table["id"], self.cookie)
                picture.messages.append(table["first"])
                self.pictures[table["id"]] = picture
                picture.start()
            time.sleep(POLL)

    def _scene(self):
        return self.stack.ask("GET", "/screen/scene/", headers={"Cookie": self.cookie})[1] or {}

    def _html(self):
        return self._scene().get("html") or ""

    def problems(self):
        ends = time.monotonic() + PATIENCE
        while not self._shows_the_end() and time.monotonic() < ends:
            time.sleep(POLL)
        self.dismissed = True
        self.join()
        name = f"the {self.field.kind}'s screen"
        if self.lost_pairing:
            yield f"{name} lost its pairing"
        if not self._shows_the_end():
            yield f"{name} does not show the final standings"
        if self.field.has_one_table and not self.pictures:
            yield f"{name} showed no match"
        for match_id, picture in self.pictures.items():
            picture.join(max(POLL, ends - time.monotonic()))
            picture.dismissed = True
            views = self.stack.club.call(onlookers_views, match_id)
            if not picture.match or picture.match["step"] != len(views) - 1:
                yield f"{match_id}: {name} did not get the last move"
            for each in picture.messages:
                if each["view"] != views[each["step"]] or each["you"] is not None or each["legal"]:
                    yield f"{match_id}: at step {each['step']}, {name} got no onlooker's view"

    def _shows_the_end(self):
        scene = self._scene()
        is_its_own = scene.get("version", "").startswith(f"{self.field.id}.")
        return is_its_own and "podium" in scene["html"]
