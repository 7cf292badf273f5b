from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_faces_and_text_size")]

    operations = [
        migrations.AlterField(
            model_name="pushdevice", name="endpoint", field=models.CharField(max_length=2000)
        ),
        migrations.AddConstraint(
            model_name="pushdevice",
            constraint=models.UniqueConstraint(
                fields=("endpoint", "member"), name="push_device_unique"
            ),
        ),
    ]
