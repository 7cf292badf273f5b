"""Tournaments for tests that use the database, made through the real actions."""

from django.utils import timezone

from games.engine.outages import beat
from games.models import Pulse
from games.tournaments import entering, organising, rounds
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan
from tests.support.matches import move_for, new_member, table_of


def planned(members=(), organiser=None, **choices):
    """With these members entered, and checked in where they can be."""
    usual = {
        "name": "Friday cards",
        "kind": "evening",
        "games": ["stop-the-bus"],
        "options": {},
        "table_size": 3,
        "round_count": 2,
    }
    tournament = organising.create(organiser or new_member(), Plan(**usual | choices))
    for member in members:
        entering.join(tournament.pk, member)
        if tournament.check_in_is_open(timezone.now()):
            entering.check_in(tournament.pk, member)
    return tournament


def started(members, **choices):
    tournament = planned(members, **choices)
    return organising.start(tournament.pk, tournament.organiser)


def sweep_tournaments():
    """As if the club had been up all along."""
    Pulse.objects.all().delete()
    beat("web_at")
    for tournament_id, _ in rounds.due_by(timezone.now()):
        rounds.advance(tournament_id)


def overview(tournament):
    tournament.refresh_from_db()
    return Overview(tournament)


def seated(tournament, number):
    """The ids of the members who play in this round."""
    tables = overview(tournament).tables[number]
    return {seat.member_id for table in tables for seat in table.seats} - {None}


def decide(match_id):
    """The members resign, the latest to join the club first."""
    for seat, _ in sorted(table_of(match_id).members.items(), key=lambda each: -each[1]):
        table = table_of(match_id)
        if table.status == "playing" and seat in table.rules.in_play(table.state):
            move_for(match_id, seat, "leave")


def decide_round(tournament, number):
    for table in overview(tournament).tables[number]:
        decide(table.match_id)
    sweep_tournaments()
