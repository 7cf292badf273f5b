"""What follows when a match ends, or when `accounts` signals a change to a member."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts import signals
from accounts.models import ApiToken, Block, Member, Notice
from accounts.notices.deadlines import deadline_questioned, turns_asked
from games.actions import attempts, duels, members
from games.engine import broadcast, notices, outages
from games.engine.ending import match_ended
from games.engine.table import Table
from games.models import Status
from games.queries.access import link_admits
from games.queries.member_data import games_data
from games.queries.tournaments import admits_to_club
from games.results.recording import record_result
from games.rules.events import Json
from games.tournaments import entering


@receiver(match_ended)
def _match_ended(table: Table, **_: Any) -> None:
    if table.status == Status.FINISHED:
        record_result(table.id)
    if table.shared_deal_id:
        attempts.keep_result(table)


@receiver(signals.away_changed)
def _away_changed(member: Member, **_: Any) -> None:
    members.follow_away_change(member)


@receiver(signals.member_suspended)
def _suspended(member: Member, **_: Any) -> None:
    entering.leave_all(member)
    members.leave_everything(member)


@receiver(signals.member_deleted)
def _deleted(member: Member, **_: Any) -> None:
    entering.leave_all(member)
    members.erase_from_tables(member)
    attempts.erase(member)


@receiver(post_save, sender=Block)
def _blocked(instance: Block, **_: Any) -> None:
    members.keep_apart(instance.blocker_id, instance.blocked_id)
    duels.keep_apart(instance.blocker_id, instance.blocked_id)


@receiver(deadline_questioned)
def _deadline_questioned(topic: str, **_: Any) -> bool:
    return outages.is_owed_time(notices.match_of(topic))


@receiver(turns_asked)
def _turns_asked(member: Member, **_: Any) -> list[Notice]:
    return notices.waiting_turns(member)


@receiver(signals.table_link_questioned)
def _table_link_questioned(match_id: str, **_: Any) -> bool:
    return link_admits(match_id) or admits_to_club(match_id)


@receiver(signals.collect_member_data)
def _collect(member: Member, **_: Any) -> Json:
    return games_data(member) | entering.tournaments_data(member)


@receiver([signals.member_suspended, signals.member_deleted])
@receiver(post_delete, sender=ApiToken)
@receiver(post_delete, sender=Session)
def _sign_in_ended(**_: Any) -> None:
    """Closes sockets now, not at their next heartbeat. Signing out deletes the session."""
    transaction.on_commit(lambda: broadcast.announce({"sign_ins": True}))
