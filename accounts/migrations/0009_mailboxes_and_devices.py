"""Brings addresses, sessions and notices from older versions into today's form."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone

from accounts.mailboxes import kept_spelling


def spell_each_mailbox_one_way(apps: Any, schema_editor: Any) -> None:
    """Where two members have a spelling each, both keep theirs, and both can sign in."""
    members = apps.get_model("accounts", "Member").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for pk, stored in list(members.order_by("pk").values_list("pk", "email")):
        kept = kept_spelling(stored)
        if kept == stored or members.filter(email=kept).exists():
            continue
        # No member has this spelling, so these can only be unconfirmed changes to it.
        addresses.filter(email=kept).delete()
        addresses.filter(user=pk, email=stored).update(email=kept)
        members.filter(pk=pk).update(email=kept)


def list_sessions_as_devices(apps: Any, schema_editor: Any) -> None:
    """A lost phone may never be used again, and must be there to be signed out."""
    sessions = apps.get_model("sessions", "Session").objects
    devices = apps.get_model("usersessions", "UserSession").objects
    present = apps.get_model("accounts", "Member").objects.filter(deleted_at=None)
    ids = {str(pk) for pk in present.values_list("pk", flat=True)}
    for session in sessions.filter(expire_date__gt=timezone.now()).iterator():
        data = SessionStore().decode(session.session_data)
        if data.get("_auth_user_id") in ids:
            seen = f"{data['renewed_on']}T12:00Z" if "renewed_on" in data else timezone.now()
            facts = {"ip": "0.0.0.0", "created_at": seen, "last_seen_at": seen}
            devices.get_or_create(
                session_key=session.session_key,
                defaults={"user_id": data["_auth_user_id"], **facts},
            )


def forget_earlier_names(apps: Any, schema_editor: Any) -> None:
    """In notices that are done with. From now on a notice follows a change of name."""
    names = set(apps.get_model("accounts", "Member").objects.values_list("name", flat=True))
    done = apps.get_model("accounts", "Notice").objects.exclude(state="waiting")
    for notice in done.iterator():
        params = dict(notice.params)
        if "players" in params:
            params["players"] = [name if name in names else "" for name in params["players"]]
        if "by" in params and params["by"] not in names:
            params["by"] = ""
        if params != notice.params:
            done.filter(pk=notice.pk).update(params=params)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_sign_in_keys"),
        ("account", "0009_emailaddress_unique_primary_email"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(spell_each_mailbox_one_way, migrations.RunPython.noop),
        migrations.RunPython(list_sessions_as_devices, migrations.RunPython.noop),
        migrations.RunPython(forget_earlier_names, migrations.RunPython.noop),
    ]
