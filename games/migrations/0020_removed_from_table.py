from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0019_series")]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="removed",
            field=models.BooleanField(db_default=False),
        ),
    ]
