"""Plays all three games at both paces while parts of the club are killed, then checks it."""

import time
from dataclasses import dataclass
from functools import partial
from random import Random

from tests.drills import checks
from tests.drills.players import Player
from tests.drills.stack import Stack
from tests.support.club import Club, wait_until
from tests.support.inside import members_by_id
from tests.support.mail_server import MailServer
from tests.support.matches import started_match

# The game, the pace, the members and the bots.
TABLES = [
    ("stop-the-bus", "live", 3, 0),
    ("stop-the-bus", "correspondence", 2, 0),
    ("bluffstopp", "live", 2, 1),
    ("bluffstopp", "correspondence", 3, 0),
    ("stress", "live", 2, 0),
]
LONGEST_FINISH = 600


def start_match(game, ids, bots, seed, pace, turn):
    members = members_by_id(ids)
    return started_match(game, members, bots, seed, pace=pace, turn_seconds=turn, rated=True)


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

    def fill_tables(self):
        """Starts a match, with new members, at every table whose last one is over."""
        club = self.stack.club
        for table in TABLES:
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
                turn=self.plan.turn_seconds,
                seed=f"{self.chance.getrandbits(128):x}",
            )
            self.latest[table] = [
                Player(self.stack.ports, match_id, member, self.chance.random())
                for member in members
            ]
            for player in self.latest[table]:
                self.players.append(player)
                player.start()

    def faults(self):
        stack, turn = self.stack, self.plan.turn_seconds
        names = ["web", "web 2", "worker", "worker 2", "beat", "valkey"]
        short = {f"kill -9 {name}": partial(stack.kill, name) for name in names} | {
            "kill -9 postgres": self.kill_postgres,
            "stop the mail server": partial(stack.stop_mail, 3),
            "drop sockets": lambda: [player.drop() for player in self.some_players()],
            "stall sockets": lambda: [player.stall(4) for player in self.some_players()],
        }
        faults = [*short.items(), *self.chance.choices([*short.items()], k=self.plan.random_faults)]
        if self.plan.long_outages:
            for gone in (["web", "web 2"], ["worker", "worker 2"], ["beat", "beat 2"], ["valkey"]):
                outage = partial(stack.kill, *gone, seconds=turn + 2)
                faults.append((f"{' and '.join(gone)} away for longer than a turn", outage))
            faults.append(
                ("postgres away for longer than a turn", partial(self.kill_postgres, turn))
            )
        return faults

    def some_players(self):
        return [player for player in self.players if self.chance.random() < 0.6]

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
        for name, fault in self.faults():
            self.fill_tables()
            time.sleep(self.plan.rest * self.chance.uniform(0.7, 1.3))
            say(name)
            fault()
            self.stack.wait_until_whole()
        for player in self.players:
            player.resigning = not self.plan.play_out
        ends = time.monotonic() + (30 if self.plan.sabotage else LONGEST_FINISH)
        for player in self.players:
            player.join(max(0, ends - time.monotonic()))
        for player in self.players:
            player.dismissed = True
        wait_until(lambda: not any(player.is_alive() for player in self.players))


def run_drill(folder, plan, say=print):
    """Returns what went wrong."""
    with MailServer() as mail:
        environment = {"EMAIL_URL": mail.url, "CARDCLUB_SHORTEST_TURN": "1"}
        if plan.sabotage:
            environment["PGOPTIONS"] = "-c synchronous_commit=off"
        with Club(folder, environment) as club, Stack(club, mail) as stack:
            drill = Drill(stack, plan)
            drill.run(say)
            players = drill.players
            problems = [
                *drill.problems,
                *checks.moves_and_matches(stack, players, folder),
                *checks.ratings(stack),
                *checks.notices(stack, players),
            ]
    say(
        f"{len({player.match_id for player in players})} matches,"
        f" {sum(len(player.acknowledged) for player in players)} acknowledged moves,"
        f" {sum(player.told_to_try_again for player in players)} times told to try again,"
        f" {len(mail.messages)} mails, {len(problems)} problems"
    )
    return problems
