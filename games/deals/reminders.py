"""The daily deal's reminder, for members who have asked for it and have not played that day."""

from datetime import date, datetime, time

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.club import club_settings
from accounts.models import Member, Notice
from accounts.notices import outbox
from accounts.notices.kinds import Words, notice_kind
from games.deals.standings import DAY, today
from games.models import Attempt, DailyReminder

KIND = "daily_deal"
REMINDED_AT = time(17)
"""In the member's own time zone."""


def is_reminded(member: Member) -> bool:
    return DailyReminder.objects.filter(member=member).exists()


def would_arrive(member: Member) -> bool:
    return outbox.can_reach(member, [KIND])


@transaction.atomic
def set_reminder(member: Member, *, on: bool) -> None:
    if on:
        has_passed = _hour_of(member, today()) <= timezone.now()
        queued_for = today() if has_passed else today() - DAY
        DailyReminder.objects.get_or_create(member=member, defaults={"queued_for": queued_for})
    else:
        DailyReminder.objects.filter(member=member).delete()
        withdraw(member.pk, today())


def withdraw(member_id: int, day: date) -> None:
    outbox.withdraw(member_id, f"daily:{day}")


def queue_todays() -> None:
    day = today()
    due = DailyReminder.objects.filter(queued_for__lt=day, member__is_active=True)
    for member_id in due.values_list("member", flat=True):
        with transaction.atomic():
            # Beginning a try locks the member too, so it is either seen here or withdraws this.
            member = Member.objects.lock(member_id)[member_id]
            wanted = due.filter(member=member).update(queued_for=day)
            if wanted and not Attempt.objects.filter(member=member, deal__day=day).exists():
                outbox.queue(
                    member_id,
                    KIND,
                    key=f"{KIND}:{day}:{member_id}",
                    topic=f"daily:{day}",
                    url="/daily/",
                    params={},
                    send_at=_hour_of(member, day),
                    expires_at=_start_of(day + DAY),
                )


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, club_settings().zone)


def _hour_of(member: Member, day: date) -> datetime:
    """The first time in the club's day at which the member's clock shows REMINDED_AT."""
    start = _start_of(day).astimezone(member.zone)
    hour = datetime.combine(start.date(), REMINDED_AT, member.zone)
    return hour if hour >= start else hour + DAY


# It is not news: the member has asked for it, so "Only what needs me" keeps it.
@notice_kind(KIND, _("The daily deal, if you have asked for a reminder"))
def _reminder(notice: Notice) -> Words:
    why = gettext("You asked to be reminded. You can turn that off on the daily deal’s page.")
    return Words(gettext("Today’s cards are waiting"), [why], gettext("Daily deal"))
