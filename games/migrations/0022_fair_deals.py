import django.contrib.postgres.fields
import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

from games.catalog.bluffstopp.contest import outcome


def measure_open_deals_anew(apps: Apps, schema_editor: object) -> None:
    """Tries that later ones will be ranked with get the same figures. Ended deals keep theirs."""
    tries = apps.get_model("games", "Attempt").objects.filter(
        deal__game="bluffstopp", deal__announced=False, figures__isnull=False
    )
    for attempt in tries.select_related("deal"):
        seat = [each["bot"] for each in attempt.deal.seats].index("")
        options = attempt.deal.options
        moves = apps.get_model("games", "Move").objects.filter(match=attempt.match_id)
        events = [each["public"] for move in moves.order_by("step") for each in move.events]
        head_start = options.get("head_start") or [0] * len(attempt.deal.seats)
        dealt = [options.get("hand_size", 6) - fewer for fewer in head_start]
        attempt.figures |= outcome(events, seat, dealt, options.get("fewest_cards", False))
        attempt.save(update_fields=["figures"])


def unrank_open_duels_origins(apps: Apps, schema_editor: object) -> None:
    """A match that was played before its duel allowed hints, and has no record of them."""
    apps.get_model("games", "Attempt").objects.filter(
        deal__announced=False, ended_at__lt=models.F("deal__created_at")
    ).update(unranked="hints")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_web_pulses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyReminder",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("queued_for", models.DateField()),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="unranked",
            field=models.CharField(
                blank=True,
                choices=[
                    ("hints", "Not ranked: hints may have helped."),
                    ("helped", "Not ranked: the club made some of the moves."),
                    ("timing", "Not ranked: quick or late taps changed the bots’ answers."),
                    ("watched", "Not ranked: the cards could be seen beforehand."),
                    ("program", "Not ranked: a program played."),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="hinted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="onlookers",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), blank=True, null=True
            ),
        ),
        migrations.RunPython(measure_open_deals_anew, migrations.RunPython.noop),
        migrations.RunPython(unrank_open_duels_origins, migrations.RunPython.noop),
    ]
