"""Tournaments for tests that use the database, made through the real actions."""

from dataclasses import replace

from django.utils import timezone

from games.engine.time.outages import beat
from games.models import Pulse, Tournament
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


def all_tables(tournament):
    tables = overview(tournament).tables
    return [table for number in sorted(tables) for table in tables[number]]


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


def states(tournament):
    return {entrant.member: entrant.state for entrant in tournament.entrants.all()}


def waiting(member, kind):
    """The member's unsent notices of this kind, in one channel."""
    notices = member.notices.filter(kind=f"tournament_{kind}", channel="mail", state="waiting")
    return list(notices.order_by("pk"))


def replanned(tournament, every_week=False, **changes):
    tournament = Tournament.objects.get(pk=tournament.pk)
    plan = replace(Plan.of(tournament), **changes)
    return organising.replan(tournament.pk, tournament.organiser, plan, every_week=every_week)


def send_form(client, path, **changes):
    form = client.get(path).context["form"]
    shown = {field.name: field.value() for field in form}
    shown["starts_at"] = shown["starts_at"].strftime("%Y-%m-%dT%H:%M")
    values = {k: v for k, v in (shown | changes).items() if v is not None and v is not False}
    return client.post(path, values)
