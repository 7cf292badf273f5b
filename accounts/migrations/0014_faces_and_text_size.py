from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_who_knows_each_link")]

    operations = [
        migrations.AddField("member", "confirm_challenges", models.BooleanField(default=False)),
        migrations.AddField("member", "read_aloud", models.BooleanField(default=False)),
        migrations.AddField("member", "text_size", models.PositiveSmallIntegerField(default=100)),
        migrations.AddField("member", "picked_face", models.CharField(blank=True, max_length=20)),
    ]
