"""What follows when a match ends, or when `accounts` signals a change to a member."""

from contextvars import ContextVar
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts import signals
from accounts.models import ApiToken, Block, Member, Screen
from games.deals import attempts, duels
from games.engine import broadcast
from games.engine.ending import match_ended
from games.engine.table import Table
from games.lobby import rooms
from games.member_data import games_data
from games.models import Status
from games.results.recording import record_result
from games.rules.events import Json
from games.tables import member_changes
from games.tournaments import entering, invitations

_sign_ins_untold = ContextVar("sign_ins_untold", default=False)


@receiver(match_ended)
def _match_ended(table: Table, **_: Any) -> None:
    if table.status == Status.FINISHED:
        record_result(table.id)
    if table.shared_deal_id:
        attempts.keep_result(table)


@receiver(signals.away_changed)
def _away_changed(member: Member, **_: Any) -> None:
    member_changes.follow_away_change(member)


@receiver(signals.member_renamed)
def _renamed(member: Member, **_: Any) -> None:
    member_changes.refresh_tables(member)
    rooms.refresh_rooms(member)
    entering.refresh_tournaments(member)


@receiver(signals.face_changed)
def _face_changed(member: Member, **_: Any) -> None:
    member_changes.refresh_tables(member)
    entering.refresh_tournaments(member)


@receiver(signals.member_suspended)
def _suspended(member: Member, **_: Any) -> None:
    entering.leave_all(member)
    member_changes.leave_everything(member, suspended=True)


@receiver(signals.member_deleted)
def _deleted(member: Member, **_: Any) -> None:
    entering.leave_all(member)
    entering.erase(member)
    member_changes.erase_from_tables(member)
    rooms.remove_everywhere(Q(member=member))
    attempts.erase(member)


@receiver(post_save, sender=Block)
def _blocked(instance: Block, **_: Any) -> None:
    member_changes.keep_apart(instance.blocker_id, instance.blocked_id)
    invitations.keep_apart(instance.blocker_id, instance.blocked_id)
    duels.keep_apart(instance.blocker_id, instance.blocked_id)


@receiver(signals.collect_member_data)
def _collect(member: Member, **_: Any) -> Json:
    return games_data(member) | entering.tournaments_data(member)


@receiver([signals.member_suspended, signals.member_deleted])
@receiver(post_delete, sender=ApiToken)
@receiver(post_delete, sender=Screen)
@receiver(post_delete, sender=Session)
def _sign_in_ended(**_: Any) -> None:
    """Closes sockets now, not at their next heartbeat. Signing out deletes the session."""
    _sign_ins_untold.set(True)
    transaction.on_commit(_tell_of_sign_ins)


def _tell_of_sign_ins() -> None:
    """Tells once for each commit, however many sign-ins it has ended."""
    if _sign_ins_untold.get():
        _sign_ins_untold.set(False)
        broadcast.announce({"sign_ins": True})
