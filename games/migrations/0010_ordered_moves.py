from django.db import migrations, models

# A standing order's `allow` was saved together with the card that it allowed.
MARK_ORDERED = """
    UPDATE games_move AS allowed SET ordered = true
    FROM games_move AS laid
    WHERE allowed.move = 'allow' AND laid.move LIKE 'lay %' AND laid.match_id = allowed.match_id
    AND laid.revision = allowed.revision AND laid.step BETWEEN allowed.step - 5 AND allowed.step
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0009_shared_deals")]

    operations = [
        migrations.AddField(
            model_name="move",
            name="ordered",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL(MARK_ORDERED, migrations.RunSQL.noop),
    ]
