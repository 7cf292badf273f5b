import re

from django.apps.registry import Apps
from django.db import migrations, models

# The posts that name members, by the start of their keys, and the part that does.
NAMING = {"open-table:": "title", "tournament-won:": "text", "daily:": "text"}


def replace_names(apps: Apps, schema_editor: object) -> None:
    """Posts used to hold members' names. They now hold a placeholder for each."""
    ids = dict(apps.get_model("accounts", "Member").objects.values_list("name", "pk"))
    posts = apps.get_model("accounts", "ClubPost").objects
    for prefix, part in NAMING.items():
        for post in posts.filter(key__startswith=prefix):
            text = post.params.get(part, "")
            names = sorted((name for name in ids if name in text), key=len, reverse=True)
            if not names:
                continue
            pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", text)
            members = [ids[name] for name in pieces[1::2]]
            pieces[1::2] = [f"{{member {pk}}}" for pk in members]
            post.params |= {part: "".join(pieces), "members": members}
            post.save(update_fields=["params"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_backups_kept")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="turn_posted_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="NtfyDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("server", models.TextField()),
                ("day", models.DateField()),
                ("sent", models.PositiveIntegerField(default=0)),
                ("refused_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "server"), name="ntfy_day_unique")
                ],
            },
        ),
        migrations.RunPython(replace_names, migrations.RunPython.noop),
    ]
