from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0020_removed_from_table")]

    operations = [
        migrations.AddField(
            model_name="pulse",
            name="webs",
            field=models.JSONField(blank=True, db_default={}, default=dict),
        ),
    ]
