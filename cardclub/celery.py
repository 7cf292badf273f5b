"""The Celery application, which runs the sweep, bots' moves and notices."""

import os
import time
from datetime import timedelta
from typing import Any

from celery import Celery, signals
from celery.app.amqp import AMQP
from celery.beat import Scheduler
from kombu import Connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")


class EagerConnection(Connection):
    """Retries every second. Kombu's pauses grow to 30 s, and Celery has no setting for them."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        kwargs = {"interval_start": 1, "interval_step": 0, "interval_max": 1} | kwargs
        return super().ensure_connection(*args, **kwargs)


class Messaging(AMQP):
    Connection = EagerConnection


class SteadyScheduler(Scheduler):
    """Keeps its pace when the wall clock steps back. Celery's own waits for it to catch up.

    Like that one it keeps no file, which a crash could damage.
    """

    _offset: float | None = None

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery wakes 10 ms early, and then spins until the task is due."""
        return n

    def tick(self, *args: Any, **kwargs: Any) -> float:
        offset = time.time() - time.monotonic()
        step = 0 if self._offset is None else self._offset - offset
        self._offset = offset
        if step > 0.5:
            for entry in self.schedule.values():
                if entry.last_run_at:
                    entry.last_run_at -= timedelta(seconds=step)
            self.populate_heap()
        # The clock may also step between the lines above and Celery's own look at it.
        return min(super().tick(*args, **kwargs), 1.0)


app = Celery("cardclub", amqp=Messaging)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
