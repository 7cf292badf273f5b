from django.apps.registry import Apps
from django.db import migrations, models


RELEASED_KINDS = [
    "match_started", "your_turn", "reminder", "turn_missed", "match_over", "table_closed",
    "invited", "invitation_answered",
]


def keep_unsubscribed(apps: Apps, schema_editor: object) -> None:
    """Whoever had turned a whole channel off gets no new kinds by it either."""
    members = apps.get_model("accounts", "Member").objects
    for channel in ("mail", "push"):
        everything = [f"{channel}:{kind}" for kind in RELEASED_KINDS]
        for pk, muted in members.filter(muted_notices__contains=everything).values_list(
            "pk", "muted_notices"
        ):
            members.filter(pk=pk).update(muted_notices=sorted([*muted, f"{channel}:*"]))


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0003_notice_kinds_in_code'),
    ]

    operations = [
        migrations.AddField(
            model_name='notice',
            name='host_fault',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name='notice',
            index=models.Index(condition=models.Q(('host_fault', True)), fields=['id'], name='notice_host_fault'),
        ),
        migrations.RunPython(keep_unsubscribed, migrations.RunPython.noop),
    ]
