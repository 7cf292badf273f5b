"""Each chain of weekly evenings becomes a series."""

from datetime import timedelta
from typing import Any

import django.db.models.deletion
import games.models.match
from django.conf import settings
from django.db import migrations, models

from accounts.time_zones import zone_or_utc

PLAN = (
    'name', 'kind', 'games', 'options', 'table_size', 'round_count', 'final', 'turn_seconds',
    'gap_seconds', 'round_seconds', 'visibility', 'rated', 'no_clock', 'description', 'call_url',
)


def make_series(apps: Any, schema_editor: Any) -> None:
    Tournament = apps.get_model('games', 'Tournament')
    club = apps.get_model('accounts', 'Club').objects.first()
    club_zone = club.chosen.get('time_zone') if club else None
    organisers = apps.get_model('accounts', 'Member').objects.filter(organised__isnull=False)
    for organiser in organisers.distinct():
        zone = organiser.time_zone if organiser.time_zone_known else club_zone
        Tournament.objects.filter(organiser=organiser).update(time_zone=zone or organiser.time_zone)
    apps.get_model('games', 'Entrant').objects.filter(state='invited').update(
        invited_at=models.F('joined_at')
    )
    for first in Tournament.objects.filter(weekly=True).exclude(previous__weekly=True):
        weeks = [first]
        while weeks[-1].weekly and (week := Tournament.objects.filter(previous=weeks[-1]).first()):
            weeks.append(week)
        _make_one(apps, weeks)
    _reschedule_invitations(apps)
    # PostgreSQL alters no table that has deferred checks waiting.
    schema_editor.connection.check_constraints()


def _make_one(apps: Any, weeks: list[Any]) -> None:
    """It goes on from its latest week, as the chain would have."""
    last = weeks[-1]
    zone = zone_or_utc(last.time_zone)
    local = weeks[0].starts_at
    for week in weeks:
        local = week.starts_at.astimezone(zone) if week.starts_at else local + timedelta(days=7)
        week.day = local.date()
    series = apps.get_model('games', 'Series').objects.create(
        organiser_id=last.organiser_id,
        plan={name: getattr(last, name) for name in PLAN},
        next_day=last.day + timedelta(days=7),
        hour=local.time(),
        time_zone=last.time_zone,
        is_going=last.weekly and last.status == 'planned',
    )
    for week in weeks:
        week.series = series
        week.save(update_fields=['series', 'day'])
    regulars = _regulars(weeks)
    for member in regulars:
        series.regulars.create(member=member)
    if series.is_going:
        last.entrants.filter(state='invited').exclude(member__in=regulars).delete()
        blocks = apps.get_model('accounts', 'Block').objects
        for member in regulars:
            pair = [member.pk, last.organiser_id]
            barred = member.is_guest and (last.rated or last.visibility == 'members')
            blocked = blocks.filter(blocker__in=pair, blocked__in=pair).exists()
            if member.is_active and not barred and not blocked:
                asked = {'state': 'invited', 'invited_at': last.created_at}
                last.entrants.get_or_create(member=member, defaults=asked)


def _regulars(weeks: list[Any]) -> list[Any]:
    """Those in the last week that was played or in a later one, except who left or was removed.

    This finds the people whom calling off a week had dropped, and the latecomers.
    """
    played = [n for n, week in enumerate(weeks) if week.status in ('running', 'finished')]
    regulars, gone = {}, set()
    for number in range(played[-1] if played else 0, len(weeks)):
        for entrant in weeks[number].entrants.select_related('member').order_by('joined_at', 'pk'):
            pk = entrant.member_id
            walked_out = (
                entrant.state == 'left'
                and number in played
                # The next week invited those who were in at the start.
                and any(week.entrants.filter(member=pk).exists() for week in weeks[number + 1 :])
            )
            if walked_out or entrant.state == 'removed' or entrant.member.deleted_at:
                gone.add(pk)
            elif entrant.state == 'entered':
                gone.discard(pk)
            regulars[pk] = entrant.member
    return [member for pk, member in regulars.items() if pk not in gone]


def _reschedule_invitations(apps: Any) -> None:
    """An invitation that waits may still have the schedule from before its evening was moved."""
    notices = apps.get_model('accounts', 'Notice').objects
    waiting = notices.filter(kind='tournament_invited', state='waiting')
    evenings = apps.get_model('games', 'Tournament').objects.filter(kind='evening', ended_at=None)
    for evening in evenings.exclude(starts_at=None):
        own = waiting.filter(topic=f'tournament:{evening.pk}')
        invited = evening.entrants.filter(state='invited').values('member')
        own.exclude(member__in=invited).update(state='withdrawn')
        own.update(expires_at=evening.starts_at + timedelta(minutes=30))
        if evening.series_id:
            send_at = evening.starts_at - timedelta(days=2)
            own.filter(attempts=0).update(send_at=send_at, next_try_at=send_at)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0018_was_listed'),
        ('accounts', '0016_card_language'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='entrant',
            name='invited_at',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='entrant',
            name='invited_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='invitations_to_tournaments', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='tournament',
            name='call_url',
            field=models.CharField(blank=True, default='', max_length=1000),
        ),
        migrations.AddField(
            model_name='tournament',
            name='day',
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='tournament',
            name='description',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='tournament',
            name='no_clock',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='tournament',
            name='time_zone',
            field=models.CharField(default='UTC', max_length=64),
        ),
        migrations.AddField(
            model_name='tournament',
            name='was_listed',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='entrant',
            name='state',
            field=models.CharField(choices=[('invited', 'Invited'), ('declined', 'Declined'), ('entered', 'Entered'), ('left', 'Left'), ('removed', 'Removed')], default='entered', max_length=10),
        ),
        migrations.CreateModel(
            name='Series',
            fields=[
                ('id', models.CharField(default=games.models.match.new_match_id, max_length=12, primary_key=True, serialize=False)),
                ('plan', models.JSONField()),
                ('next_day', models.DateField()),
                ('hour', models.TimeField()),
                ('time_zone', models.CharField(max_length=64)),
                ('is_going', models.BooleanField(default=True)),
                ('empty_weeks', models.PositiveSmallIntegerField(default=0)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('organiser', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='series', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='GivenHelp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('size', models.PositiveSmallIntegerField(default=0)),
                ('hints', models.BooleanField(default=False)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='help_in_tournaments', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='help', to='games.tournament')),
                ('series', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='help', to='games.series')),
            ],
        ),
        migrations.AddField(
            model_name='tournament',
            name='series',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='weeks', to='games.series'),
        ),
        migrations.CreateModel(
            name='Regular',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('has_left', models.BooleanField(default=False)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='regular_in', to=settings.AUTH_USER_MODEL)),
                ('series', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='regulars', to='games.series')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('series', 'member'), name='regular_unique')],
            },
        ),
        migrations.RunPython(make_series, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name='tournament',
            name='weekly',
        ),
    ]
