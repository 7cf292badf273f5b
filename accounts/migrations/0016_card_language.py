from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0015_push_on_shared_devices")]

    operations = [
        migrations.AddField(
            model_name="signinkey",
            name="language",
            field=models.CharField(db_default="", default="", max_length=10),
        ),
    ]
