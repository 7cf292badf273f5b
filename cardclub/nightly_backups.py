"""The backups that the worker makes: when one is due, which are kept, and who hears of a fault."""

import logging
import re
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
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
from cardclub.hosting.archive import made_at_of, mark_of, plain_time, remove_dead_drafts
from cardclub.hosting.backup import back_up
from cardclub.hosting.lineage import known_marks
from cardclub.hosting.problems import HostingProblem

logger = logging.getLogger(__name__)

AFTER_MIDNIGHT = timedelta(hours=3)
RETRY_AFTER = timedelta(hours=1)
NIGHTS_KEPT, WEEKS_KEPT = 7, 4
# Left free, so that a backup never fills the disk on which moves are saved.
SPARE_BYTES = 200 * 10**6
FAILED = "backup_failed"
STARTED_AT = timezone.now()
NIGHTLY = re.compile(r"nightly-\d{4}-\d\d-\d\d-([0-9a-f]{6}-)?(?P<tag>[0-9a-f]{6})\.backup")
WHY_KEPT = {
    "diverged": gettext_lazy(
        "These may hold matches and members that the club lacks: it has gone back to an earlier "
        "backup or copy, or another copy of it made them."
    ),
    "unmarked": gettext_lazy(
        "An earlier version made these, or they cannot be read, so the club cannot tell whether "
        "it has all that they hold."
    ),
    "foreign": gettext_lazy("Another club made these, or this one with another secret key."),
    "upgrade": gettext_lazy("These were made before an upgrade, so that you can go back."),
}


def back_up_if_due() -> None:
    if not settings.NIGHTLY_BACKUPS or not Member.objects.exists():
        return
    with single_flight("backup") as alone:
        if not alone:
            return
        club, now = Club.objects.get_or_create(pk=1)[0], timezone.now()
        # A folder that cannot be read is reported when the next backup fails.
        with suppress(OSError):
            _note_kept(club)
        if _is_due(club, now):
            _attempt(club, now)


def kept_backups() -> list[tuple[str, list[tuple[str, str]]]]:
    """The backups that the club never deletes, as the worker last saw them, grouped by reason."""
    kept = Club.objects.values_list("backups_kept", flat=True).first()
    if not kept or not settings.NIGHTLY_BACKUPS:
        return []
    return [(str(words), _dated(kept[why])) for why, words in WHY_KEPT.items() if why in kept]


def _dated(files: dict[str, str]) -> list[tuple[str, str]]:
    """When each was made, on the club's clock, and its path. The latest comes first."""
    zone = club_settings().zone
    return [
        (plain_time(files[path], zone) if files[path] else _("Time unknown"), path)
        for path in sorted(files, key=files.__getitem__, reverse=True)
    ]


def files_to_keep(latest_first: Sequence[Path]) -> set[Path]:
    """The latest few, and the last of each of a few weeks before those."""
    weeks: dict[tuple[int, int], Path] = {}
    for file in latest_first[NIGHTS_KEPT:]:
        night = date.fromisoformat(file.name.removeprefix("nightly-")[:10])
        weeks.setdefault(night.isocalendar()[:2], file)
    return {*latest_first[:NIGHTS_KEPT], *list(weeks.values())[:WEEKS_KEPT]}


def _attempt(club: Club, now: datetime) -> None:
    if club.backup_tried_at and not club.backup_at and not club.backup_error:
        # Otherwise a first backup that is killed every time would show as "not yet" for good.
        Club.objects.update(backup_error="The last attempt was cut short.")
    Club.objects.update(backup_tried_at=now)
    try:
        file = _write(_night_of(now), Path(club.backup_file).name)
    except Exception as error:
        _note_failure(error, now)
        return
    Club.objects.update(backup_at=now, backup_file=str(file), backup_error="")
    for staff in _staff():
        outbox.withdraw(staff, FAILED)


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


def _write(night: date, last_name: str) -> Path:
    folder = settings.BACKUP_FOLDER
    # The random part keeps the name free after a restore, when a night may come a second time.
    file = folder / f"nightly-{night}-{secrets.token_hex(3)}-{_tag()}.backup"
    # Not its parents: if those are missing, a disk is probably not mounted.
    folder.mkdir(mode=0o700, exist_ok=True)
    _remove_leftovers(folder)
    last = folder / last_name
    # The dump and the archive that holds it are both on the disk for a moment.
    needed = SPARE_BYTES + (2 * last.stat().st_size if last.is_file() else 0)
    if shutil.disk_usage(folder).free < needed:
        raise HostingProblem(f"{folder} has less than the {needed // 10**6:,} MB free it needs.")
    back_up(settings.HOME, file)
    ancestors, _others = _survey()
    for old in set(ancestors) - files_to_keep(ancestors):
        old.unlink(missing_ok=True)
    return file


def _tag() -> str:
    return salted_hmac("backup", "").hexdigest()[:6]


def _survey() -> tuple[list[Path], dict[str, dict[str, str]]]:
    """The nightly backups that the database descends from, and the other backups by reason.

    The former are the only ones that may be deleted. They come latest first by their marks,
    because a clock that stepped leaves the dates in the wrong order.
    """
    marks = known_marks()
    numbers: dict[Path, int] = {}
    others: dict[str, dict[str, str]] = {}
    for file in sorted(settings.BACKUP_FOLDER.glob("nightly-*.backup")):
        if not (name := NIGHTLY.fullmatch(file.name)):
            continue
        if (mark := mark_of(file)) in marks:
            numbers[file] = marks[mark]
        else:
            reason = "foreign" if name["tag"] != _tag() else "diverged" if mark else "unmarked"
            others.setdefault(reason, {})[str(file)] = made_at_of(file)
    for file in sorted(settings.HOME.backups.glob("before-upgrade-*.backup")):
        others.setdefault("upgrade", {})[str(file)] = made_at_of(file)
    return sorted(numbers, key=numbers.__getitem__, reverse=True), others


def _note_kept(club: Club) -> None:
    _ancestors, kept = _survey()
    if kept == club.backups_kept:
        return
    Club.objects.update(backups_kept=kept)
    if new := sorted({*kept.get("diverged", ())} - {*club.backups_kept.get("diverged", ())}):
        logger.warning(
            "These backups may hold data that the club lacks, and are kept: %s", ", ".join(new)
        )


def _remove_leftovers(folder: Path) -> None:
    """Deletes what killed backups left: draft files, and scratch folders that hold a dump."""
    remove_dead_drafts(folder)
    long_ago = (timezone.now() - timedelta(hours=12)).timestamp()
    for scratch in folder.glob(".cardclub-*/"):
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
