from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_ways_in")]

    operations = [
        migrations.AddField(
            model_name="club", name="backups_kept", field=models.JSONField(default=dict)
        ),
    ]
