"""The Celery application, which runs the sweep, bots' moves and notices."""

import os
from typing import Any

from celery import Celery, signals
from celery.app.amqp import AMQP
from django.db import close_old_connections
from kombu import Connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")


class EagerConnection(Connection):
    """Retries every second. Kombu's pauses grow to 30 s, and Celery has no setting for them."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        kwargs = {"interval_start": 1, "interval_step": 0, "interval_max": 1} | kwargs
        return super().ensure_connection(*args, **kwargs)


class Messaging(AMQP):
    Connection = EagerConnection


app = Celery("cardclub", amqp=Messaging)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.worker_process_init.connect
def _check_the_connection_before_each_task(**_: object) -> None:
    signals.task_prerun.connect(lambda **_: close_old_connections(), weak=False)


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
