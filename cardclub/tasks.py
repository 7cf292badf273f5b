from celery import shared_task
from django.core.management import call_command


@shared_task
def clear_sessions() -> None:
    """Django never deletes expired sign-ins by itself."""
    call_command("clearsessions")
