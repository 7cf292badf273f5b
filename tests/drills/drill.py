"""Plays all three games at both paces while parts of the club are killed, then checks it."""

import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from games.engine.time.clocks import LIVE_HOLD
from tests.drills import checks
from tests.drills.players import Player, Wanderer
from tests.drills.screens import Screen
from tests.drills.stack import Stack, WallClock
from tests.drills.tournaments import TOURNAMENTS, Field, Regulars
from tests.support.club import Club, wait_until
from tests.support.full_disk import fill_disk, free_disk
from tests.support.inside import members_by_id
from tests.support.mail_server import MailServer
from tests.support.matches import play_step, started_match, table_of

# The game, the pace, the members and the bots.
TABLES = [
    ("stop-the-bus", "live", 3, 0),
    ("stop-the-bus", "correspondence", 2, 0),
    ("bluffstopp", "live", 2, 1),
    ("bluffstopp", "correspondence", 3, 0),
    ("stress", "live", 2, 0),
]
# These are friendly, and their first member hands the seat to the stand-in now and then.
WITH_STAND_INS = [("bluffstopp", "live", 3, 0), ("stop-the-bus", "correspondence", 3, 0)]
LONGEST_FINISH = 600


def start_match(game, ids, bots, seed, pace, turn, rated):
    members = members_by_id(ids)
    return started_match(game, members, bots, seed, pace=pace, turn_seconds=turn, rated=rated)


def lay_a_card(ids):
    """At a new table. Returns its id, its step, and the seat that may challenge."""
    table = play_step(started_match("bluffstopp", members_by_id(ids)))
    return table.id, table.step, table.wait.seats[0]


def most_time_left(match_ids):
    tables = [table for table in map(table_of, match_ids) if table.pace == "live"]
    return max((c.due - time.time() for table in tables for c in table.timing.clocks), default=0)


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    turn_seconds: int = 25
    random_faults: int = 15
    long_outages: bool = True
    """Outages longer than a turn, which cost one unless they are given back."""
    play_out: bool = True
    """Else the players resign once the faults are over."""
    rest: float = 3
    sabotage: bool = False
    """Lets PostgreSQL acknowledge what it has not yet written."""


class Drill:
    def __init__(self, stack, plan):
        self.stack, self.plan, self.chance = stack, plan, Random(plan.seed)
        self.players, self.latest, self.problems = [], {}, []
        self.fields = [Field(stack, *each, plan.turn_seconds) for each in TOURNAMENTS]
        self.fields.append(Regulars(stack, 3, 5, plan.turn_seconds))
        self.screens = [Screen(field) for field in self.fields if field.kind != "league"]

    def fill_tables(self):
        """Starts a match, with new members, at every table whose last one is over."""
        club = self.stack.club
        for table in TABLES + WITH_STAND_INS:
            if any(player.is_alive() for player in self.latest.get(table, ())):
                continue
            game, pace, humans, bots = table
            members = [club.member() for _ in range(humans)]
            match_id = club.call(
                start_match,
                ids=[member.id for member in members],
                game=game,
                pace=pace,
                bots=bots,
                rated=table not in WITH_STAND_INS,
                turn=self.plan.turn_seconds,
                seed=f"{self.chance.getrandbits(128):x}",
            )
            self.latest[table] = [
                Player(self.stack.ports, match_id, member, self.chance.random())
                for member in members
            ]
            if table in WITH_STAND_INS:
                seed = self.chance.random()
                self.latest[table][0] = Wanderer(self.stack, match_id, members[0], seed)
            for player in self.latest[table]:
                self.players.append(player)
                player.start()

    def faults(self):
        stack, turn = self.stack, self.plan.turn_seconds
        names = ["web", "web 2", "worker", "worker 2", "beat 2", "valkey"]
        short = {f"kill -9 {name}": partial(stack.kill, name) for name in names} | {
            "kill -9 postgres": self.kill_postgres,
            "kill -9 both web processes during a hold": self.crash_during_a_hold,
            "kill -9 one web process for longer than a hold": self.lose_one_web_during_a_hold,
            "fill the disk": partial(self.fill_disk, 2),
            "step the clock forward an hour, and back": partial(self.step_clock, 3600, -3600),
            "step the clock back an hour": partial(self.step_clock, -3600),
            "stop the mail server": partial(stack.stop_mail, 3),
            "drop sockets": lambda: [player.drop() for player in self.some_players()],
            "stall sockets": lambda: [player.stall(4) for player in self.some_players()],
        }
        faults = [*short.items(), *self.chance.choices([*short.items()], k=self.plan.random_faults)]
        if self.plan.long_outages:
            beats = ["worker", "beat 2"]  # The first beat is in the first worker.
            for gone in (["web", "web 2"], ["worker", "worker 2"], beats, ["valkey"]):
                outage = partial(stack.kill, *gone, seconds=turn + 2)
                faults.append((f"{' and '.join(gone)} away for longer than a turn", outage))
            faults.append(
                ("postgres away for longer than a turn", partial(self.kill_postgres, turn))
            )
            faults.append(("the disk full for longer than a turn", partial(self.fill_disk, turn)))
        return faults

    def crash_during_a_hold(self):
        with self.challenged_afterwards("a short crash"):
            self.stack.kill("web", "web 2", seconds=3)

    def lose_one_web_during_a_hold(self):
        """It stays away until the challenge is made, as its start would give time back too."""
        with ExitStack() as away, self.challenged_afterwards("the loss of one web process"):
            away.enter_context(self.stack.without("web 2"))
            time.sleep(LIVE_HOLD + 2)

    @contextmanager
    def challenged_afterwards(self, fault):
        club = self.stack.club
        members = [club.member() for _ in range(3)]
        match_id, step, seat = club.call(lay_a_card, [member.id for member in members])
        yield
        path, move = f"/api/v1/matches/{match_id}/moves", {"step": step, "key": "k"}

        def challenge():
            body = move | {"move": "challenge"}
            answers = (
                club.request("POST", path, body, member=members[seat], port=port)
                for port in self.stack.ports
            )
            return next((each for each in answers if each[0] not in (0, 503)), None)

        status, answer = wait_until(challenge, "a web process")
        if status != 200:
            self.problems.append(f"a challenge after {fault} was answered {status} {answer}")
        wait_until(club.is_healthy)
        for member in members:
            club.request("POST", path, move | {"move": "leave", "key": "l"}, member=member)

    def fill_disk(self, seconds):
        club = self.stack.club
        said = club.output().count("No space left")
        club.call(fill_disk)
        try:
            wait_until(
                lambda: not club.request("GET", "/healthz")[1]["checks"]["saving"],
                "health to show that moves cannot be saved",
            )
            time.sleep(seconds)
        finally:
            club.call(free_disk)
        if club.output().count("No space left") == said:
            self.problems.append("the log says nothing of a full disk")

    def step_clock(self, *steps):
        for seconds in steps:
            self.stack.step_clock(seconds)
            self.stack.wait_until_whole()
        match_ids = [players[0].match_id for players in self.latest.values()]
        # Earlier faults have each added a few seconds, which is far from a step's hour.
        most = self.plan.turn_seconds + 300
        wait_until(
            lambda: self.stack.club.call(most_time_left, match_ids) < most,
            "live clocks to follow the step",
            seconds=60,
        )

    def some_players(self):
        pictures = [each for screen in self.screens for each in list(screen.pictures.values())]
        return [player for player in self.players + pictures if self.chance.random() < 0.6]

    def kill_postgres(self, seconds=0):
        player = self.players[-1]
        path, move = (
            f"/api/v1/matches/{player.match_id}/moves",
            {"move": "x", "step": 0, "key": "k"},
        )
        with self.stack.without("postgres"):
            time.sleep(1)
            status, answer = self.stack.club.request("POST", path, move, member=player.member)
            time.sleep(seconds)
        if status != 503 or answer["code"] != "try_again":
            self.problems.append(f"without PostgreSQL a move was answered {status} {answer}")

    def run(self, say):
        for thread in [*self.fields, *self.screens]:
            thread.start()
        for name, fault in self.faults():
            self.fill_tables()
            time.sleep(self.plan.rest * self.chance.uniform(0.7, 1.3))
            say(name)
            fault()
            self.stack.wait_until_whole()
        for player in self.players:
            player.resigning = not self.plan.play_out
        ends = time.monotonic() + (30 if self.plan.sabotage else LONGEST_FINISH)
        for field in self.fields:
            field.wind_up(resigning=not self.plan.play_out)
        for field in self.fields:
            field.join(max(0, ends - time.monotonic()))
            field.dismissed = True
            field.join()
            self.players += field.players.values()
        for player in self.players:
            player.join(max(0, ends - time.monotonic()))
        for player in self.players:
            player.dismissed = True
        wait_until(lambda: not any(player.is_alive() for player in self.players))


def run_drill(folder, plan, say=print):
    """Returns what went wrong."""
    clock = WallClock(folder)
    with MailServer() as mail:
        environment = {"EMAIL_URL": mail.url, "CARDCLUB_SHORTEST_TURN": "1", **clock.environment}
        if plan.sabotage:
            environment["PGOPTIONS"] = "-c synchronous_commit=off"
        with Club(folder, environment) as club, Stack(club, mail, clock) as stack:
            drill = Drill(stack, plan)
            drill.run(say)
            players = drill.players
            problems = [
                *drill.problems,
                *checks.moves_and_matches(stack, players, folder),
                *(problem for field in drill.fields for problem in field.problems()),
                *(problem for screen in drill.screens for problem in screen.problems()),
                *checks.stand_ins(stack, players),
                *checks.long_absences(stack, players),
                *checks.ratings(stack),
                *checks.notices(stack, players),
            ]
    say(
        f"{len({player.match_id for player in players})} matches,"
        f" {sum(len(player.acknowledged) for player in players)} acknowledged moves,"
        f" {sum(player.told_to_try_again for player in players)} times told to try again,"
        f" {sum(len(getattr(player, 'absences', ())) for player in players)} hand-overs,"
        f" {sum(len(screen.pictures) for screen in drill.screens)} matches on a screen,"
        f" {len(drill.fields[-1].ids)} weeks of a series,"
        f" {len(mail.messages)} mails, {len(problems)} problems"
    )
    return problems
