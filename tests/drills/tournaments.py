"""An evening, a league and a series that run through the drill, and what must hold for them."""

import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import time as hour
from datetime import timedelta
from itertools import pairwise

from django.db import transaction
from django.utils import timezone

from games.models import Match, Tournament
from games.models.tournaments import WEEK
from games.refusals import Refusal
from games.tournaments import entering, organising
from games.tournaments.plan import MOST_ROUNDS
from tests.drills.players import Player
from tests.support.inside import members_by_id
from tests.support.tournaments import planned, replanned, started

# The kind, the players, and the seconds of a break or between the starts of rounds.
TOURNAMENTS = [("evening", 5, 5), ("league", 3, 20)]
OVER = ("finished", "cancelled")


def start(kind, ids, gap, turn):
    return started(
        members_by_id(ids),
        kind=kind,
        options={"stop-the-bus": {"tokens": 1}},
        round_count=MOST_ROUNDS,
        gap_seconds=gap,
        turn_seconds=turn,
        rated=True,
    ).pk


def plan_series(gap, turn):
    return planned(
        weekly=True,
        starts_at=timezone.now() + timedelta(days=1),
        options={"stop-the-bus": {"tokens": 1}},
        gap_seconds=gap,
        turn_seconds=turn,
    ).pk


def bring_forward(week_id, ids):
    """The worker then starts it, and makes the week after it."""
    with suppress(Refusal):  # It has started.
        replanned(Tournament(pk=week_id), starts_at=timezone.now() + timedelta(seconds=6))
        with transaction.atomic():
            for member in members_by_id(ids):
                entering.join(week_id, member)
                entering.check_in(week_id, member)


def week_after(week_id):
    return Tournament.objects.get(previous=week_id).pk


def weeks_of(week_id):
    return [
        {
            "id": week.pk,
            "day": week.day,
            "status": week.status,
            "invited": sorted(each.member_id for each in week.entrants.filter(state="invited")),
        }
        for week in Tournament.objects.get(pk=week_id).series.weeks.order_by("day")
    ]


def drop_later_rounds(tournament_id):
    organiser = Tournament.objects.get(pk=tournament_id).organiser
    try:
        while True:
            organising.drop_round(tournament_id, organiser)
    except Refusal:
        pass


def matches_of(ids):
    return set(Match.objects.filter(seats__member__in=ids).values_list("pk", flat=True))


class Field(threading.Thread):
    """A tournament's members, who go to each table that it gives them."""

    def __init__(self, stack, kind, count, gap, turn):
        super().__init__(daemon=True)
        self.stack, self.kind, self.players, self.status = stack, kind, {}, "running"
        self.resigning = self.dismissed = False
        awake = {"quiet_from": hour(0), "quiet_until": hour(0)}
        self.members = [stack.club.member(**awake) for _ in range(count)]
        self.has_one_table = count <= 3
        self.id = self._begin([each.id for each in self.members], gap, turn)

    def _begin(self, ids, gap, turn):
        return self.stack.club.call(start, self.kind, ids, gap, turn)

    @property
    def ids(self):
        return [self.id]

    def run(self):
        while self.status == "running" and not self.dismissed:
            for member in self.members:
                self._look(member)
            time.sleep(1)

    def wind_up(self, *, resigning):
        self.stack.club.call(drop_later_rounds, self.id)
        self._resign(resigning)

    def _resign(self, resigning):
        self.resigning = resigning
        for player in list(self.players.values()):
            player.resigning = resigning

    def _look(self, member):
        status, answer = self.stack.ask("GET", f"/api/v1/tournaments/{self.id}", member=member)
        if status != 200:
            return
        self.status = answer["status"]
        for match_id in answer["you"]["matches"]:
            if (match_id, member.id) not in self.players:
                player = Player(self.stack.ports, match_id, member, f"{match_id}{member.id}")
                player.resigning = self.resigning
                self.players[match_id, member.id] = player
                player.start()

    def problems(self):
        club = self.stack.club
        tournaments = [club.api(None, "GET", f"/tournaments/{pk}") for pk in self.ids]
        for found in tournaments:
            yield from self._problems_of(found)
        listed = {pk for found in tournaments for each in found["rounds"] for pk in each["matches"]}
        if strays := club.call(matches_of, [member.id for member in self.members]) - listed:
            yield f"the {self.kind} made matches that are in no round: {strays}"

    def _problems_of(self, found):
        club, names = self.stack.club, sorted(member.name for member in self.members)
        if found["status"] != "finished" or len(found["rounds"]) < 2:
            yield f"the {self.kind} is {found['status']} after {len(found['rounds'])} rounds"
        points = Counter()
        for each in found["rounds"]:
            tables = [club.api(None, "GET", f"/matches/{pk}")["seats"] for pk in each["matches"]]
            if sorted(seat["name"] for seats in tables for seat in seats) != names:
                yield f"round {each['number']} of the {self.kind} does not seat everybody once"
            for seats in tables:
                places = [seat["place"] or 0 for seat in seats]
                for seat, place in zip(seats, places, strict=True):
                    beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
                    points[seat["name"]] += 100 * beaten / (len(seats) - 1)
        if any(abs(line["points"] - points[line["name"]]) > 1e-6 for line in found["standings"]):
            yield f"the {self.kind}'s standings are not what its matches give"


class Regulars(Field):
    """A series' members. Once a week is over, its organiser brings the next one forward."""

    def __init__(self, stack, count, gap, turn):
        self.earlier, self.winding_up, self._called_at = [], False, 0
        super().__init__(stack, "series", count, gap, turn)
        self.status = "planned"

    def _begin(self, ids, gap, turn):
        return self.stack.club.call(plan_series, gap, turn)

    def run(self):
        while not self.dismissed and not (self.status in OVER and self.winding_up):
            # The call fails while PostgreSQL is away, and is then made again.
            with suppress(AssertionError):
                self._go_on()
            for member in self.members:
                self._look(member)
            time.sleep(1)

    def _go_on(self):
        club = self.stack.club
        if self.status in OVER:
            following = club.call(week_after, self.id)
            self.earlier.append(self.id)
            self.id, self.status, self._called_at = following, "planned", 0
        # Again after a while, as a planned start stays where it is when the clock steps back.
        if self.status == "planned" and time.monotonic() > self._called_at + 20:
            club.call(bring_forward, self.id, [member.id for member in self.members])
            self._called_at = time.monotonic()

    def wind_up(self, *, resigning):
        self.winding_up = True
        self._resign(resigning)

    @property
    def ids(self):
        return [*self.earlier, self.id]

    def problems(self):
        yield from super().problems()
        *played, coming = weeks = self.stack.club.call(weeks_of, self.id)
        if [week["id"] for week in played] != self.ids or coming["status"] != "planned":
            yield f"the series does not have one week planned after those played: {weeks}"
        if any(later["day"] - week["day"] != WEEK for week, later in pairwise(weeks)):
            yield f"the series' weeks are not a week apart: {weeks}"
        if coming["invited"] != sorted(member.id for member in self.members):
            yield f"the series' next week has not invited its regulars: {coming}"
        if not self.resigning and len(played) < 2:
            yield "the series did not get to a second week"
