import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_mailboxes_and_devices"),
        ("usersessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LimitCount",
            fields=[
                ("cache_key", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("value", models.TextField()),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("browser_before", models.CharField(max_length=64)),
                ("browser_after", models.CharField(default="", max_length=64)),
                ("answer", models.TextField(default="")),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="signinkey",
            name="known_to",
            field=models.ManyToManyField(related_name="known_keys", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="signinkey",
            name="used_by",
            field=models.CharField(db_default="", default="", max_length=64),
        ),
        migrations.AlterField(
            model_name="signinkey",
            name="source",
            field=models.CharField(
                choices=[
                    ("device", "Device"),
                    ("mail", "Mail"),
                    ("staff", "Staff"),
                    ("host", "Host"),
                    ("new_guest", "New Guest"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="SignInAlert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("device", "Device"),
                            ("passkey", "Passkey"),
                            ("token", "Token"),
                            ("staff_link", "Staff Link"),
                            ("host_link", "Host Link"),
                        ],
                        max_length=10,
                    ),
                ),
                ("label", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "device",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="usersessions.usersession",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_in_alerts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
