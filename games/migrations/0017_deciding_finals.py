from django.db import migrations, models

KEEP_STANDINGS = "UPDATE games_tournament SET by_points_alone = true WHERE ended_at IS NOT NULL"


class Migration(migrations.Migration):
    dependencies = [("games", "0016_nights")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="stuck_since",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hurried_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="by_points_alone",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL(KEEP_STANDINGS, migrations.RunSQL.noop),
    ]
