import logging

from celery import shared_task
from django.core.management import call_command

from cardclub.health import check_disk
from cardclub.nightly_backups import back_up_if_due

logger = logging.getLogger(__name__)


@shared_task
def back_up() -> None:
    back_up_if_due()


@shared_task
def watch_disk() -> None:
    """For an operator who reads the log and has no monitor."""
    if not (disk := check_disk()).ok:
        logger.warning(disk.detail)


@shared_task
def clear_sessions() -> None:
    """Django never deletes expired sign-ins by itself."""
    call_command("clearsessions")
