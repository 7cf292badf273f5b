from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0022_fair_deals'),
    ]

    operations = [
        migrations.AddField(
            model_name='entrant',
            name='news',
            field=models.CharField(blank=True, choices=[('entered', 'Entered'), ('moved', 'Moved'), ('cancelled', 'Cancelled')], db_default='', max_length=10),
        ),
    ]
