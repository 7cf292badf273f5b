from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_deciding_finals")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="was_listed",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
