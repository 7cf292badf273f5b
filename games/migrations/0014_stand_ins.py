from django.db import migrations, models

# Notices that wait to be sent about a friendly match must not threaten a forfeit.
REWORD_NOTICES = """
    UPDATE accounts_notice notice SET params = params || CASE
        WHEN kind = 'turn_missed' THEN '{"friendly": true}'::jsonb
        ELSE '{"forfeits": false, "calls_stand_in": true}'::jsonb END
    FROM games_match m
    WHERE notice.topic = 'match:' || m.id AND notice.state = 'waiting' AND NOT m.rated
    AND (params @> '{"forfeits": true}' OR kind = 'turn_missed' AND params @> '{"forfeited": false}')
"""


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0013_who_knows_each_link'),
        ('games', '0013_reviews'),
    ]

    operations = [
        migrations.AddField(
            model_name='move',
            name='stand_in',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='seat',
            name='stood_in',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL(REWORD_NOTICES, migrations.RunSQL.noop),
    ]
