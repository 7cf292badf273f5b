from typing import Any

from django.db import migrations

ISSUED = ["Issued a sign-in link.", "Added, with a sign-in link."]


def note_who_knows_each_link(apps: Any, schema_editor: Any) -> None:
    """Any staff member may have seen an unused link. One from a former staff member ends now."""
    staff = apps.get_model("accounts", "Member").objects.filter(is_staff=True, is_active=True)
    log = apps.get_model("admin", "LogEntry").objects.filter(change_message__in=ISSUED)
    for key in apps.get_model("accounts", "SignInKey").objects.filter(source="staff"):
        issued = log.filter(object_id=str(key.member_id)).order_by("pk").last()
        if issued and not staff.filter(pk=issued.user_id).exists():
            key.delete()
        else:
            key.known_to.set(staff)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_chat_quota_and_names"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(note_who_knows_each_link, migrations.RunPython.noop)]
