from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0023_entrant_news")]

    operations = [
        migrations.AddField(
            model_name="round",
            name="totals",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
