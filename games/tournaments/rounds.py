"""Does what has fallen due in a tournament: calls time, closes a round, makes the next, or ends.

A round and all its matches are made in one transaction, under the tournament's lock and with a
unique number. So it is made whole and once, however many workers try and whenever one dies.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Block, Member, Notice
from games.engine import notices as table_notices
from games.engine.change import Change
from games.engine.clocks import chance
from games.engine.creating import Sitter, create_match
from games.engine.notice_words import Kind as TableKind
from games.engine.outages import time_lost, uptime
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.starting import MOST_MATCHES
from games.models import Fixture, Outage, Round, Seat, Tournament
from games.models import Status as MatchStatus
from games.rules import GAMES
from games.rules.notation import LEAVE
from games.tournaments import notices
from games.tournaments.lifecycle import (
    KEPT_UNSTARTED,
    abandoned_at,
    changing,
    dealing_starts_at,
    end,
    repeat,
)
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan, match_setup
from games.tournaments.seating import Table, seat_round

Status = Tournament.Status

FEWEST_PLAYERS = 2
BOT = Sitter(bot="plain")
# How long a round waits for enough players before the tournament is ended.
WAIT_TO_START = {"evening": timedelta(hours=1), "league": timedelta(days=7)}
WAIT_TO_GO_ON = timedelta(minutes=5)
BROKEN_REST = timedelta(minutes=1)

logger = logging.getLogger(__name__)


def due_by(moment: datetime) -> list[tuple[str, datetime | None]]:
    """Each tournament with something to do, and its time, or None if a round has just ended."""
    going = Fixture.objects.filter(round=OuterRef("pk"), match__ended_at=None)
    played = Round.objects.filter(~Exists(going), tournament=OuterRef("pk"), ended_at=None)
    due = Tournament.objects.annotate(played=Exists(played)).filter(
        Q(due_at__lte=moment) | Q(played=True), status__in=[Status.PLANNED, Status.RUNNING]
    )
    rows = due.values_list("pk", "due_at", "played")
    return [(pk, None if played else due_at) for pk, due_at, played in rows]


def advance(tournament_id: str) -> None:
    """Nothing happens while the club is down, as nobody could come to their table."""
    if uptime() is None:
        return
    try:
        _call_time(Tournament.objects.get(pk=tournament_id))
        with changing(tournament_id) as tournament:
            _do_what_is_due(tournament)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Tournament %s cannot be advanced", tournament_id)
        Tournament.objects.filter(pk=tournament_id).update(due_at=timezone.now() + BROKEN_REST)


def time_limit(tournament: Tournament, round_: Round) -> datetime | None:
    """Time for which the club was down does not count."""
    if round_.ended_at or not tournament.round_seconds:
        return None
    return _after(round_.started_at, timedelta(seconds=tournament.round_seconds))


def make_round(tournament: Tournament) -> bool:
    """The tournament must be locked. False if too few are there."""
    overview, now = Overview(tournament), timezone.now()
    players = _free_to_play(overview.present)
    if len(players) < FEWEST_PLAYERS:
        return False
    number = len(overview.rounds) + 1
    game, is_final = tournament.game_of(number), number > tournament.round_count
    setup = match_setup(Plan.of(tournament), game)
    if is_final:
        players = _finalists(overview, players, setup.seats)
    earlier = [
        [[seat.member_id for seat in table.seats] for table in overview.tables[each.number]]
        for each in overview.rounds
    ]
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    tables = seat_round(
        players,
        len(players) if is_final else setup.seats,
        GAMES[game].seats,
        earlier,
        list(blocks.values_list("blocker", "blocked")),
        tournament.pk,
    )
    round_ = tournament.rounds.create(number=number, game=game, is_final=is_final)
    fixtures = []
    for place, table in enumerate(tables, 1):
        sitters = [Sitter(player) if player else BOT for player in table]
        match_id = create_match(replace(setup, seats=len(table)), sitters).id
        fixtures.append(Fixture(match_id=match_id, round=round_, number=place))
        if not tournament.is_evening:
            _tell_of_league_round(tournament, round_, match_id, table)
    Fixture.objects.bulk_create(fixtures)

    due = min(tournament.next_round_at or now, now)
    tournament.next_round_at = None
    if not tournament.is_evening and due + timedelta(seconds=tournament.gap_seconds / 2) > now:
        # It keeps to its dates, unless this round was so late that the next would crowd it.
        tournament.next_round_at = due + timedelta(seconds=tournament.gap_seconds)
    if tournament.status == Status.PLANNED:
        repeat(tournament, tournament.starts_at)
        tournament.status, tournament.starts_at = Status.RUNNING, due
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


def _wait_for_players(tournament: Tournament, since: datetime, going: Round | None) -> None:
    """Whoever joins or checks in makes the round due again."""
    planned = tournament.status == Status.PLANNED
    patience = WAIT_TO_START[tournament.kind] if planned else WAIT_TO_GO_ON
    until = _after(since, patience)
    could_go_on = planned or len(Overview(tournament).entered) >= FEWEST_PLAYERS
    if could_go_on and until > timezone.now():
        tournament.due_at = until
    elif going:
        # A league that has lost its field is decided by the matches that it still has.
        tournament.round_count, tournament.final = tournament.rounds.count(), False
    else:
        end(tournament)
        # A weekly evening stops after two weeks running without players.
        if planned and (not tournament.previous or tournament.previous.status != Status.CANCELLED):
            repeat(tournament, tournament.starts_at)


def _after(since: datetime, wait: timedelta) -> datetime:
    lost = time_lost(since.timestamp(), timezone.now().timestamp())
    return since + wait + timedelta(seconds=lost)


def _free_to_play(member_ids: set[int]) -> set[int]:
    """Locks them, so that no block, suspension or other match can make a table be refused."""
    active = {pk for pk, member in Member.objects.lock(*member_ids).items() if member.is_active}
    seats = Seat.objects.filter(member__in=active, ended_at=None).order_by().values("member")
    busy = seats.annotate(matches=Count("pk")).filter(matches__gte=MOST_MATCHES)
    return active - {row["member"] for row in busy}


def _finalists(overview: Overview, players: set[int], seats: int) -> set[int]:
    """The leaders, with anybody who is level with the last of them if the table has room."""
    lines = [line for line in overview.standings if line.player in players]
    chance.shuffle(lines)
    lines.sort(key=lambda line: line.place)
    last = lines[:seats][-1].place
    game = GAMES[overview.tournament.game_of(overview.tournament.last_round)]
    return {line.player for line in lines[: game.seats[-1]] if line.place <= last}


def _tell_of_league_round(tournament: Tournament, round_: Round, match: str, table: Table) -> None:
    # It takes the place of the match's own notice.
    Notice.objects.filter(
        topic=table_notices.topic_of(match), member__in=table, kind=TableKind.MATCH_STARTED
    ).update(state=Notice.State.WITHDRAWN)
    for member_id in filter(None, table):
        notices.tell(
            tournament,
            member_id,
            notices.Kind.ROUND,
            url=f"/matches/{match}/",
            round=round_.number,
            game=GAMES[round_.game].name,
        )


def _call_time(tournament: Tournament) -> None:
    """Each match is ended in a transaction of its own, as when a player ends it."""
    last = tournament.rounds.last()
    if last and (limit := time_limit(tournament, last)) and limit <= timezone.now():
        going = last.fixtures.filter(match__ended_at=None)
        for match_id in going.values_list("match", flat=True):
            change_table(match_id, _end_as_it_stands)


def _end_as_it_stands(change: Change) -> None:
    """The seats leave from the worst up, and so are placed as they stand. A lot parts equals."""
    table = change.table
    if table.status != MatchStatus.PLAYING:
        return
    rules, state = table.rules, table.state
    change.set(rated=False)
    change.happen("time_up")
    for seat in sorted(
        rules.in_play(state), key=lambda s: (rules.standing(state, s), chance.random())
    ):
        if table.state.places is None and seat in rules.in_play(table.state):
            change.move(seat, LEAVE)
    settle(change)
