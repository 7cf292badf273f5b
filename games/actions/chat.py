"""The chat of a table and its waiting room, and the limits that all chat shares."""

import re
import unicodedata
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts import reports
from accounts.blocks import blocked_ids
from accounts.models import Member
from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.log import Line
from games.engine.reading import visible_table
from games.engine.saving import change_table
from games.engine.table import Table
from games.engine.timing import as_datetime
from games.models import ChatLine, RoomLine
from games.refusals import Refusal

LONGEST_LINE = 500
MOST_LINES = 10
WITHIN = timedelta(seconds=20)

# Control characters, lone surrogates, and overrides that reverse the direction of later text.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def say(match_id: str, caller: Caller, text: str) -> Table:
    text = checked_text(text)

    def act(change: Change) -> None:
        table, at = change.table, as_datetime(change.now)
        seat = table.seated(caller.member_id)
        member_id, name = table.members[seat], table.seats[seat].name or ""
        check_not_flooding(ChatLine.objects.filter(match_id=table.id, member_id=member_id), at)
        hidden_from = list(blocked_ids(member_id).intersection(table.members.values()))
        change.chat.append(Line(change.revision, change.now, member_id, name, text, hidden_from))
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
    table = visible_table(match_id, reporter.pk)
    table.seated(reporter.pk)
    lines = ChatLine.objects.filter(match_id=table.id, revision=revision).exclude(member=reporter)
    line = lines.exclude(hidden_from__contains=[reporter.pk]).first()
    report(reporter, line, reason, f"/matches/{table.id}/")


def checked_text(text: str) -> str:
    text = plain(text)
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
    reports.report(reporter, line.member, plain(reason), line.text, url)


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_UNWRITABLE.sub(" ", text).split()))
