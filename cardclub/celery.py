"""The Celery application, which runs the sweep, bots' moves and notices."""

import os

from celery import Celery, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")

app = Celery("cardclub")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.worker_process_init.connect
def _check_the_connection_before_each_task(**_: object) -> None:
    signals.task_prerun.connect(lambda **_: close_old_connections(), weak=False)


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
