"""The backups that the worker makes: when one is due, which are kept, and who hears of a fault."""

import logging
import re
import shutil
from datetime import date, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.club import club_settings
from accounts.models import Club, Member, Notice
from accounts.notices import outbox
from accounts.notices.kinds import Words, notice_kind
from accounts.single_flight import single_flight
from cardclub.hosting.backup import back_up, verify
from cardclub.hosting.problems import HostingProblem

logger = logging.getLogger(__name__)

AFTER_MIDNIGHT = timedelta(hours=3)
RETRY_AFTER = timedelta(hours=1)
NIGHTS_KEPT, WEEKS_KEPT = 7, 4
# Left free, so that a backup never fills the disk on which moves are saved.
SPARE_BYTES = 200 * 10**6
FAILED = "backup_failed"
STARTED_AT = timezone.now()


def back_up_if_due() -> None:
    if not settings.NIGHTLY_BACKUPS or not Member.objects.exists():
        return
    with single_flight("backup") as alone:
        if not alone:
            return
        club, now = Club.objects.get_or_create(pk=1)[0], timezone.now()
        if not _is_due(club, now):
            return
        if club.backup_tried_at and not club.backup_at and not club.backup_error:
            # Otherwise a first backup that is killed every time would show as "not yet" for good.
            Club.objects.update(backup_error="The last attempt was cut short.")
        Club.objects.update(backup_tried_at=now)
        try:
            file = _write(_night_of(now))
        except Exception as error:
            _note_failure(error, now)
            return
        Club.objects.update(backup_at=now, backup_file=str(file), backup_error="")
        for staff in _staff():
            outbox.withdraw(staff, FAILED)


def nights_to_keep(nights: set[date]) -> set[date]:
    """The latest few, and the last of each of a few weeks before those."""
    latest_first = sorted(nights, reverse=True)
    weeks: dict[tuple[int, int], date] = {}
    for night in latest_first[NIGHTS_KEPT:]:
        weeks.setdefault(night.isocalendar()[:2], night)
    return {*latest_first[:NIGHTS_KEPT], *list(weeks.values())[:WEEKS_KEPT]}


def _night_of(moment: datetime) -> date:
    """The date on which the club's clock last passed the hour for backups."""
    return (moment.astimezone(club_settings().zone) - AFTER_MIDNIGHT).date()


def _is_due(club: Club, now: datetime) -> bool:
    if club.backup_error and club.backup_tried_at:
        # An operator who has put the fault right and restarted should not have to wait.
        restarted = club.backup_tried_at < STARTED_AT
        return restarted or abs(now - club.backup_tried_at) >= RETRY_AFTER
    if club.backup_at is None or Path(club.backup_file).parent != settings.BACKUP_FOLDER:
        return True
    return _night_of(club.backup_at) != _night_of(now)


def _write(night: date) -> Path:
    folder = settings.BACKUP_FOLDER
    # Clubs that share a folder must not replace or delete each other's backups.
    tag = salted_hmac("backup", "").hexdigest()[:6]
    file = folder / f"nightly-{night}-{tag}.backup"
    # Not its parents: if those are missing, a disk is probably not mounted.
    folder.mkdir(mode=0o700, exist_ok=True)
    _remove_leftovers(folder)
    earlier = {
        date.fromisoformat(found[1]): path
        for path in folder.iterdir()
        if (found := re.fullmatch(rf"nightly-(\d{{4}}-\d\d-\d\d)-{tag}\.backup", path.name))
    }
    # The dump and the archive that holds it are both on the disk for a moment.
    needed = SPARE_BYTES + (2 * earlier[max(earlier)].stat().st_size if earlier else 0)
    if shutil.disk_usage(folder).free < needed:
        raise HostingProblem(f"{folder} has less than the {needed // 10**6:,} MB free it needs.")
    back_up(settings.HOME, file)
    try:
        verify(file)
    except HostingProblem:
        file.unlink()
        raise
    past = {day for day in earlier if day < night}
    for day in past - nights_to_keep(past | {night}):
        earlier[day].unlink(missing_ok=True)
    return file


def _remove_leftovers(folder: Path) -> None:
    """The scratch folders of backups that were killed."""
    long_ago = (timezone.now() - timedelta(hours=12)).timestamp()
    for scratch in folder.glob(".cardclub-*"):
        if scratch.stat().st_mtime < long_ago:
            shutil.rmtree(scratch, ignore_errors=True)


def _note_failure(error: Exception, now: datetime) -> None:
    cause = str(error) or type(error).__name__
    if isinstance(error, OSError):
        cause = f"{error.filename or settings.BACKUP_FOLDER} cannot be used: {error.strerror}."
    expected = isinstance(error, HostingProblem | OSError)
    logger.error("The nightly backup failed. %s", cause, exc_info=None if expected else error)
    Club.objects.update(backup_error=cause)
    for staff in _staff():
        key = f"{FAILED}:{staff}:{_night_of(now)}"
        outbox.queue(staff, FAILED, key=key, topic=FAILED, url=reverse("status"), params={})


def _staff() -> list[int]:
    return list(Member.objects.filter(is_staff=True, is_active=True).values_list("pk", flat=True))


@notice_kind(FAILED, gettext_lazy("A backup of the club fails"), staff_only=True)
def _failed(notice: Notice) -> Words:
    sentence = _("The club tries again every hour. The status page says what went wrong.")
    return Words(_("The club’s backup failed"), [sentence], _("See the status"))
