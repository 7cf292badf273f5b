"""Tells the club's own channel of public tables that wait for players."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Member
from accounts.notices import club_channel
from games.engine.table import Table
from games.models import Pace, Status, Visibility
from games.wording.durations import duration

# The delay lets the host fill the table with bots or friends, or close it.
WAIT = timedelta(seconds=30)
# A post that could not go out in this time would lead to a table that nobody sits at.
LIVE_TABLE_IS_NEWS = timedelta(minutes=10)


def announce(table: Table, host: Member) -> None:
    is_for_anybody = table.visibility == Visibility.PUBLIC and not table.rematch_of_id
    # Anybody can be a guest, under as many names as they like.
    if table.status != Status.OPEN or not is_for_anybody or host.is_demo or host.is_guest:
        return
    live, now = table.pace == Pace.LIVE, timezone.now()

    def write() -> tuple[str, str]:
        facts = {
            "name": club_channel.placeholder(host),
            "game": table.rules.name,
            "seats": table.size,
            "time": duration(table.turn_seconds),
        }
        if table.is_open_ended and live:
            text = gettext("A live table. Take a seat:")
        elif table.is_open_ended:
            text = gettext("A table with %(time)s for each turn. Take a seat:")
        elif live:
            text = gettext("A live table for %(seats)d. Take a seat:")
        else:
            text = gettext("A table for %(seats)d, with %(time)s for each turn. Take a seat:")
        return gettext("%(name)s is looking for players: %(game)s") % facts, text % facts

    club_channel.post(
        _key(table),
        write,
        f"/matches/{table.id}/",
        naming=[host],
        topic=f"tables of {host.pk}",
        send_at=now + WAIT,
        expires_at=now + LIVE_TABLE_IS_NEWS if live else None,
    )


def withdraw(table: Table) -> None:
    club_channel.withdraw(_key(table))


def _key(table: Table) -> str:
    return f"open-table:{table.id}:{table.pace}"
