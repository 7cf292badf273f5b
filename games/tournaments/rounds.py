"""Advances a tournament: enforces time limits, closes a round, makes the next, or ends it.

A round and all its matches are made in one transaction, under the tournament's lock and with a
unique number. So it is made exactly once, however many workers try and whenever one dies.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Member, Notice
from games.engine.change import Change
from games.engine.creating import Occupant, create_match
from games.engine.notices import queueing as table_notices
from games.engine.notices.words import TableNotice
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.starting import MOST_MATCHES
from games.engine.time.outages import time_lost, uptime
from games.models import Fixture, Outage, Round, Seat, Tournament
from games.models import Status as MatchStatus
from games.rules import GAMES
from games.rules.notation import END
from games.tournaments import level_terms, notices, series, stuck
from games.tournaments.draw import blocks_among, draw_round
from games.tournaments.lifecycle import (
    KEPT_UNSTARTED,
    abandoned_at,
    changing,
    dealing_starts_at,
    end,
    final_waits,
    seating_times,
)
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan, match_setup
from games.tournaments.seating import Table

Status = Tournament.Status

FEWEST_PLAYERS = 2
BOT = Occupant(bot="plain")
# How long a round waits for enough players before the tournament is ended.
WAIT_TO_START = {"evening": timedelta(hours=1), "league": timedelta(days=7)}
WAIT_TO_GO_ON = timedelta(minutes=5)

logger = logging.getLogger(__name__)


def due_by(moment: datetime) -> list[tuple[str, datetime | None]]:
    """Each tournament with something to do, and its time, or None if a round has just ended."""
    going = Fixture.objects.filter(round=OuterRef("pk"), match__ended_at=None)
    played = Round.objects.filter(~Exists(going), tournament=OuterRef("pk"), ended_at=None)
    due = Tournament.objects.annotate(played=Exists(played)).filter(
        Q(due_at__lte=moment) | Q(played=True, stuck_since=None),
        status__in=[Status.PLANNED, Status.RUNNING],
    )
    rows = due.values_list("pk", "due_at", "played")
    return [(pk, None if played else due_at) for pk, due_at, played in rows]


def advance(tournament_id: str) -> None:
    """Does what is due, except during an outage, when nobody could reach their table."""
    if uptime() is None:
        return
    try:
        tournament = Tournament.objects.get(pk=tournament_id)
        if stuck.is_resting(tournament):
            return
        _call_time(tournament)
        with changing(tournament_id) as tournament:
            _do_what_is_due(tournament)
            stuck.note_success(tournament)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Tournament %s cannot be advanced", tournament_id)
        stuck.note_failure(tournament_id)


def time_limit(tournament: Tournament, round_: Round) -> datetime | None:
    """When the round's time runs out, not counting outages. None if it is over or unlimited."""
    if round_.ended_at or not tournament.round_seconds:
        return None
    return _after(round_.started_at, timedelta(seconds=tournament.round_seconds))


def make_round(tournament: Tournament) -> bool:
    """Makes the next round of a locked tournament. Returns False if too few players are there."""
    overview, now = Overview(tournament), timezone.now()
    number = len(overview.rounds) + 1
    game, is_final = tournament.game_of(number), number > tournament.round_count
    players = _free_to_play(overview.present)
    if is_final:
        players = overview.leaders_among(players)
    if len(players) < FEWEST_PLAYERS:
        return False
    setup = replace(match_setup(Plan.of(tournament), game), turn_accepted=True)
    tables = draw_round(tournament, players, overview.seatings, blocks_among(players))
    opens, resumes = seating_times(tournament, len(players), now)
    round_ = tournament.rounds.create(
        number=number, game=game, is_final=is_final, started_at=opens or timezone.now()
    )
    fixtures, given = [], level_terms.help_in(tournament)
    for place, table in enumerate(tables, 1):
        sitters = [Occupant(player) if player else BOT for player in table]
        helped = level_terms.with_help(setup, sitters, given)
        match_id = create_match(
            *helped, opens=opens, resumes=resumes, call_url=tournament.call_url
        ).id
        fixtures.append(Fixture(match_id=match_id, round=round_, number=place))
        if not tournament.is_evening:
            _tell_of_league_round(tournament, round_, match_id, table)
    Fixture.objects.bulk_create(fixtures)
    if is_final and not tournament.is_evening:
        for member_id in overview.present - players:
            notices.tell(tournament, member_id, notices.TournamentNotice.ROUND, final="others")

    due = min(tournament.next_round_at or now, now)
    tournament.next_round_at = None
    if not tournament.is_evening and due + timedelta(seconds=tournament.gap_seconds / 2) > now:
        # A league keeps to its dates, unless this round started half a gap late or more.
        tournament.next_round_at = tournament.gaps_after(due)
    if tournament.status == Status.PLANNED:
        tournament.status, tournament.starts_at = Status.RUNNING, due
        series.go_on(tournament)
    return True


def _do_what_is_due(tournament: Tournament) -> None:
    if tournament.is_over:
        return
    now = timezone.now()
    _close_played_rounds(tournament)
    going = tournament.rounds.filter(ended_at=None).last()
    if going and tournament.is_evening:
        tournament.due_at = time_limit(tournament, going)
    elif tournament.rounds.count() >= tournament.last_round:
        if not going:
            end(tournament)
    elif tournament.next_round_at is None:
        if tournament.status == Status.PLANNED and now >= tournament.created_at + KEPT_UNSTARTED:
            end(tournament)
    elif tournament.paused:
        if (given_up := abandoned_at(tournament)) and given_up <= now:
            end(tournament)
    elif final_waits(tournament):
        return
    elif (deal_at := dealing_starts_at(tournament)) and deal_at <= now:
        outage = Outage.objects.order_by("ended_at").last()
        if outage and (back_at := outage.ended_at + timedelta(seconds=outage.grace)) > now:
            tournament.due_at = back_at
        elif not make_round(tournament):
            _wait_for_players(tournament, tournament.next_round_at, going)


def _close_played_rounds(tournament: Tournament) -> None:
    going = Fixture.objects.filter(round=OuterRef("pk"), match__ended_at=None)
    for round_ in tournament.rounds.filter(~Exists(going), ended_at=None):
        forfeited = Overview(tournament).left_out
        tournament.entrants.filter(member__in=forfeited).update(left_out=True)
        round_.ended_at = timezone.now()
        round_.save()
        Overview(tournament).sum_up()


def _wait_for_players(tournament: Tournament, since: datetime, going: Round | None) -> None:
    """Waits for more players, up to a limit. A join or check-in makes the round due again."""
    planned = tournament.status == Status.PLANNED
    patience = WAIT_TO_START[tournament.kind] if planned else WAIT_TO_GO_ON
    until = _after(since, patience)
    could_go_on = planned or len(Overview(tournament).entered) >= FEWEST_PLAYERS
    if could_go_on and until > timezone.now():
        tournament.due_at = until
    elif going:
        # A league with too few players left is decided by its running matches.
        tournament.round_count, tournament.final = tournament.rounds.count(), False
    else:
        end(tournament)
        series.go_on(tournament, nobody_came=planned)


def _after(since: datetime, wait: timedelta) -> datetime:
    lost = time_lost(since.timestamp(), timezone.now().timestamp())
    return since + wait + timedelta(seconds=lost)


def _free_to_play(member_ids: set[int]) -> set[int]:
    """The members who can be seated.

    They are locked, so that no block, suspension or other match can get a table refused.
    """
    active = {pk for pk, member in Member.objects.lock(*member_ids).items() if member.is_active}
    seats = Seat.objects.filter(member__in=active, ended_at=None).order_by().values("member")
    busy = seats.annotate(matches=Count("pk")).filter(matches__gte=MOST_MATCHES)
    return active - {row["member"] for row in busy}


def _tell_of_league_round(tournament: Tournament, round_: Round, match: str, table: Table) -> None:
    # It takes the place of the match's own notice.
    Notice.objects.filter(
        topic=table_notices.topic_of(match), member__in=table, kind=TableNotice.MATCH_STARTED
    ).update(state=Notice.State.WITHDRAWN)
    for member_id in filter(None, table):
        notices.tell(
            tournament,
            member_id,
            notices.TournamentNotice.ROUND,
            url=f"/matches/{match}/",
            round=round_.number,
            game=GAMES[round_.game].name,
            final="yours" if round_.is_final else "",
        )


def _call_time(tournament: Tournament) -> None:
    """Ends the matches of a round past its time limit, each in its own transaction as usual."""
    last = tournament.rounds.last()
    if last and (limit := time_limit(tournament, last)) and limit <= timezone.now():
        going = last.fixtures.filter(match__ended_at=None)
        for match_id in going.values_list("match", flat=True):
            change_table(match_id, _end_as_it_stands)


def _end_as_it_stands(change: Change) -> None:
    if change.table.status != MatchStatus.PLAYING:
        return
    change.set(rated=False)
    change.happen("time_up")
    change.move(None, END)
    settle(change)
