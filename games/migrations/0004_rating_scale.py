from django.db import migrations, models

import games.models.ratings


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_match_without_host'),
    ]

    operations = [
        # The stored ratings were made by the first model.
        migrations.AddField(
            model_name='rating',
            name='scale',
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name='rating',
            name='scale',
            field=models.PositiveSmallIntegerField(default=games.models.ratings.current_scale),
        ),
    ]
