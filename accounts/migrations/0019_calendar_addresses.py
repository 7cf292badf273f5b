from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0018_guests_networks"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="calendar_generation",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="has_calendar_app",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
