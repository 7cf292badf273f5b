from django.apps.registry import Apps
from django.db import migrations, models


def mark_an_existing_club(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("accounts", "Member").objects.exists():
        apps.get_model("accounts", "Club").objects.create(upgraded=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_chat_apps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("chosen", models.JSONField(default=dict)),
                ("upgraded", models.BooleanField(default=False)),
                ("setup_key", models.CharField(blank=True, max_length=64)),
                ("checklist_open", models.BooleanField(default=False)),
                ("backup_at", models.DateTimeField(blank=True, null=True)),
                ("backup_file", models.TextField(blank=True)),
                ("backup_tried_at", models.DateTimeField(blank=True, null=True)),
                ("backup_error", models.TextField(blank=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")
                ],
            },
        ),
        migrations.RunPython(mark_an_existing_club, migrations.RunPython.noop),
    ]
