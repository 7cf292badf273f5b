import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0004_host_faults'),
    ]

    operations = [
        migrations.AddField(
            model_name='pushdevice',
            name='lapsed',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name='ChatAddress',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('app', models.CharField(max_length=10)),
                ('url', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('member', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ClubPost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('topic', models.CharField(max_length=200)),
                ('url', models.CharField(max_length=500)),
                ('params', models.JSONField(default=dict)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('send_at', models.DateTimeField()),
                ('expires_at', models.DateTimeField(blank=True, null=True)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('sent', 'Sent'), ('skipped', 'Skipped'), ('bundled', 'Bundled'), ('withdrawn', 'Withdrawn'), ('expired', 'Expired'), ('failed', 'Failed')], default='waiting', max_length=10)),
                ('next_try_at', models.DateTimeField()),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('error', models.CharField(blank=True, max_length=300)),
                ('host_fault', models.BooleanField(db_default=False, default=False)),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('target', models.CharField(max_length=32)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('key', 'target'), name='club_post_unique')],
            },
        ),
    ]
