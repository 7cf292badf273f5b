"""The pages of a club of 50 with play going on, with every cache on and with each switched off."""

import http.client
import time
from collections import defaultdict
from contextlib import closing, suppress
from random import Random
from statistics import median
from urllib.parse import quote

from django.utils import timezone

from accounts.models import Member
from games.engine.setup import Setup
from games.models import Pace, Status
from games.refusals import Refusal
from games.seeding import crowd
from games.tables import open_tables
from tests.bench.switched_off import webs_without
from tests.support.inside import cookie_of, members_by_id
from tests.support.matches import play_step, table_of

MEMBERS = 50
CACHES = ("compiled", "remember")
# The first visit of each member is not timed.
VISITS_EACH = 2
STEPS_BETWEEN_VISITS = 8
STEPS_BEFORE = 400
AS_A_BROWSER = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-Site": "same-origin",
}


def make_club():
    """Each member's name and cookie, by id. They have a year of finished matches."""
    crowd.grow_club(MEMBERS * crowd.MATCHES_FOR_EACH_MEMBER)
    Member.objects.update(last_seen_at=timezone.now())
    return {member.pk: (member.name, cookie_of(member)) for member in Member.objects.all()}


def advance(match_id, member_ids, pace):
    """Fills a seat or makes a move, or opens a table if there is none. Returns the table's id."""
    table = match_id and table_of(match_id)
    if table and table.status == Status.PLAYING:
        with suppress(Refusal):  # The worker may have ended a pause first.
            play_step(match_id)
    elif table and table.status == Status.OPEN:
        open_tables.join(match_id, Member.objects.get(pk=member_ids[len(table.members)]))
    else:
        setup = Setup("stop-the-bus", len(member_ids), {"tokens": 1}, pace, rated=True)
        return open_tables.open_table(*members_by_id(member_ids[:1]), setup).id
    return match_id


class Play:
    """Every member sits at a live table and at a correspondence table, with other company."""

    def __init__(self, club, member_ids, chance):
        self.club, self.chance, self.tables = club, chance, {}
        for pace in Pace.values:
            order = chance.sample(member_ids, len(member_ids))
            for at in range(0, len(order), 4):
                group = tuple(order[at : at + 4])
                self.tables[group, pace] = club.call(advance, None, group, pace)

    def go_on(self, steps):
        for table in self.chance.choices(list(self.tables), k=steps):
            self.tables[table] = self.club.call(advance, self.tables[table], *table)

    def live_table_of(self, member_id):
        return next(
            match_id
            for (group, pace), match_id in self.tables.items()
            if pace == Pace.LIVE and member_id in group
        )


def fetch(port, path, cookies):
    """The milliseconds until the last byte. `cookies` keeps those that the answer sets."""
    headers = AS_A_BROWSER | {"Cookie": "; ".join(map("=".join, cookies.items()))}
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.connect()
        began = time.perf_counter()
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        answer.read()
        taken = time.perf_counter() - began
    assert answer.status == 200, (path, answer.status)
    for cookie in answer.headers.get_all("Set-Cookie", []):
        name, _, cookies[name] = cookie.partition(";")[0].partition("=")
        assert "session" not in name or cookies[name].strip('"'), "The member was signed out."
    return taken * 1000


def visit_all(club, ports):
    """The times of each page, by the names of `ports`.

    Each request goes to every web process in a random order, so all meet the same load and data.
    """
    members, chance = club.call(make_club), Random(1)
    ids, times = sorted(members), defaultdict(lambda: defaultdict(list))
    cookies = {pk: dict([cookie.split("=")]) for pk, (_, cookie) in members.items()}
    play = Play(club, ids, chance)
    play.go_on(STEPS_BEFORE)
    for visit in range(VISITS_EACH):
        for member_id in chance.sample(ids, len(ids)):
            play.go_on(STEPS_BETWEEN_VISITS)
            paths = {
                "lobby": "/",
                "history": "/history/",
                "profile": f"/members/{quote(members[chance.choice(ids)][0])}/",
                "table": f"/matches/{play.live_table_of(member_id)}/",
            }
            for page, path in paths.items():
                for name in chance.sample(list(ports), len(ports)):
                    taken = fetch(ports[name], path, cookies[member_id])
                    if visit:
                        times[name][page].append(taken)
    return times


def ratios(times, others):
    """For each page, the median ratio between the two times of one request."""
    return {
        page: median(a / b for a, b in zip(times[page], others[page], strict=True))
        for page in times
    }


async def pages(ours, options):
    with webs_without(ours.club, ["nothing", *CACHES]) as ports:
        times = visit_all(ours.club, ports)
    usual = times["nothing"]
    return {
        "page_ms": {page: median(each) for page, each in usual.items()},
        "page_cache_ratios": {cache: ratios(usual, times[cache]) for cache in CACHES},
    }
