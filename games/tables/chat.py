"""The chat of a table and its waiting room, and the limits that all chat shares."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts import reports
from accounts.blocks import blocked_ids
from accounts.models import Member
from accounts.text import one_line
from games.access.caller import Caller
from games.engine.change import Change
from games.engine.log import ChatItem
from games.engine.reading import read_table
from games.engine.saving import change_after_commit, change_table
from games.engine.table import Table
from games.engine.time.timing import as_datetime
from games.models import ChatLine, RoomLine
from games.refusals import Refusal

LONGEST_LINE = 500
MOST_LINES = 10
WITHIN = timedelta(seconds=20)


def say(match_id: str, caller: Caller, text: str) -> Table:
    text = checked_text(text)

    def act(change: Change) -> None:
        table, at = change.table, as_datetime(change.now)
        seat = table.seated(caller.member_id)
        member_id, name = table.members[seat], table.seats[seat].name or ""
        check_not_flooding(ChatLine.objects.filter(match_id=table.id, member_id=member_id), at)
        hidden_from = list(blocked_ids(member_id).intersection(table.members.values()))
        change.chat.append(
            ChatItem(change.revision, change.now, member_id, name, text, hidden_from)
        )
        change.told.update(table.members.values())
        change.write(
            ChatLine.objects.create,
            match_id=table.id,
            revision=change.revision,
            at=at,
            member_id=member_id,
            text=text,
            hidden_from=hidden_from,
        )

    with transaction.atomic():
        Member.objects.lock(caller.member_id)  # Else a line could outlive its deleted writer.
        return change_table(match_id, act, caller)


def report_line(match_id: str, reporter: Member, revision: int, reason: str) -> None:
    table = read_table(match_id, Caller.of(reporter)).table
    table.seated(reporter.pk)
    lines = ChatLine.objects.filter(match_id=table.id, revision=revision).exclude(member=reporter)
    line = lines.exclude(hidden_from__contains=[reporter.pk]).first()
    report(reporter, line, reason, f"/matches/{table.id}/")


def remove_lines(lines: QuerySet[ChatLine]) -> None:
    """Deletes the lines, and logs an event at each table so that open pages reload the chat."""
    match_ids = set(lines.values_list("match", flat=True))
    lines.delete()
    change_after_commit(match_ids, lambda change: change.happen("chat_removed"))


def checked_text(text: str) -> str:
    text = one_line(text)
    if not text:
        raise Refusal("empty_chat")
    if len(text) > LONGEST_LINE:
        raise Refusal("long_chat", most=LONGEST_LINE)
    return text


def check_not_flooding(own_lines: QuerySet[ChatLine] | QuerySet[RoomLine], now: datetime) -> None:
    if own_lines.filter(at__gt=now - WITHIN).count() >= MOST_LINES:
        raise Refusal("too_fast")


def report(reporter: Member, line: ChatLine | RoomLine | None, reason: str, url: str) -> None:
    if line is None:
        raise Refusal("no_such_line")
    if not reports.may_report(reporter):
        raise Refusal("too_fast")
    reports.report(reporter, line.member, one_line(reason), line.text, url)
