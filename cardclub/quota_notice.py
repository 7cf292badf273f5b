"""Tells the staff, once a day, that the club's quota at an ntfy server has run short."""

from datetime import UTC, datetime, time, timedelta

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Member, Notice, NtfyDay
from accounts.notices import outbox
from accounts.notices.channels.ntfy_quota import ran_short
from accounts.notices.kinds import QUOTA_SHORT, Words, notice_kind
from cardclub.health import about_quota


@receiver(ran_short)
def _tell_staff(usage: NtfyDay, **_: object) -> None:
    for staff in Member.objects.filter(is_staff=True, is_active=True):
        outbox.queue(
            staff.pk,
            QUOTA_SHORT,
            key=f"{QUOTA_SHORT}:{staff.pk}:{usage.day}",
            topic=QUOTA_SHORT,
            url=reverse("status"),
            params={"server": usage.server},
            expires_at=datetime.combine(usage.day + timedelta(days=1), time(), UTC),
        )


@notice_kind(QUOTA_SHORT, gettext_lazy("The daily quota at ntfy runs out"), staff_only=True)
def _words(notice: Notice) -> Words:
    title = gettext("The daily quota at ntfy runs out")
    return Words(title, [about_quota(notice.params["server"])], gettext("See the status"))
