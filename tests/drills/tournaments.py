"""An evening and a league that run through the whole drill, and what must hold for them."""

import threading
import time
from collections import Counter
from datetime import time as hour

from games.models import Match, Tournament
from games.refusals import Refusal
from games.tournaments import organising
from games.tournaments.plan import MOST_ROUNDS
from tests.drills.players import Player
from tests.support.inside import members_by_id
from tests.support.tournaments import started

# The kind, the players, and the seconds of a break or between the starts of rounds.
TOURNAMENTS = [("evening", 5, 5), ("league", 3, 20)]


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
        self.id = stack.club.call(start, kind, [each.id for each in self.members], gap, turn)

    def run(self):
        while self.status == "running" and not self.dismissed:
            for member in self.members:
                self._look(member)
            time.sleep(1)

    def wind_up(self, *, resigning):
        self.stack.club.call(drop_later_rounds, self.id)
        self.resigning = resigning
        for player in list(self.players.values()):
            player.resigning = resigning

    def _look(self, member):
        path = f"/api/v1/tournaments/{self.id}"
        for port in self.stack.ports:
            status, answer = self.stack.club.request("GET", path, member=member, port=port)
            if status == 200 and isinstance(answer, dict):
                break
        else:
            return
        self.status = answer["status"]
        for match_id in answer["you"]["matches"]:
            if (match_id, member.id) not in self.players:
                player = Player(self.stack.ports, match_id, member, f"{match_id}{member.id}")
                player.resigning = self.resigning
                self.players[match_id, member.id] = player
                player.start()

    def problems(self):
        club, names = self.stack.club, sorted(member.name for member in self.members)
        found = club.api(None, "GET", f"/tournaments/{self.id}")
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
        listed = {pk for each in found["rounds"] for pk in each["matches"]}
        if strays := club.call(matches_of, [member.id for member in self.members]) - listed:
            yield f"the {self.kind} made matches that are in no round: {strays}"
