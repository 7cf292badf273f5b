"""Notices as the games queue them, for tests of the sending side."""

from datetime import UTC, datetime, timedelta

from accounts.models import Member, Notice
from accounts.notices import outbox, sending

# A Friday, and 13:00 in Stockholm.
NOON = datetime(2027, 3, 5, 12, tzinfo=UTC)
DAY = timedelta(days=1)


def new_member(name, **fields):
    fields.setdefault("time_zone", "Europe/Stockholm")
    return Member.objects.create_user(name, f"{name.lower()}@example.org", **fields)


def queue(
    member, kind="match_started", *, match=1, step=0, send_at=None, expires_at=None, **params
):
    """Returns the notice's key."""
    key = f"{kind}:{match}:{step}:{member.pk}"
    if isinstance(params.get("deadline"), datetime):
        params["deadline"] = params["deadline"].isoformat()
    outbox.queue(
        member.pk,
        kind,
        key=key,
        topic=f"match:{match}",
        url=f"/matches/{match}/",
        params={"game": "Stop the Bus", "players": ["Bo"], "bots": 0, "urgent": False, **params},
        send_at=send_at,
        expires_at=expires_at,
    )
    return key


def row(key, channel="mail"):
    return Notice.objects.get(key=key, channel=channel)


def send():
    sending.send_due("mail")
    sending.send_due("push")
    sending.send_due("chat")
