"""A Celery worker whose slots are threads. Forked slots would each take 40 MB more."""

import gc
import os
import signal
import sys
from threading import Thread

from celery import signals
from celery.beat import Service

from cardclub.celery import SteadyScheduler, app

# More than the kinds of work that can pile up: see docs/programmers/architecture.md.
SLOTS = 12
# How long a thinking bot keeps the interpreter from a clock, at each of the clock's queries.
SWITCH_SECONDS = 0.001


def _beat() -> None:
    service = Service(app, scheduler_cls=SteadyScheduler)
    signals.worker_shutting_down.connect(lambda **_: service.stop(), weak=False)
    try:
        service.start()
    except Exception:
        os.kill(os.getpid(), signal.SIGTERM)  # The supervisor starts both afresh.
        raise


def _begin(**_: object) -> None:
    gc.freeze()  # What is loaded by now stays, so no collection need look at it again.
    if "--with-beat" in sys.argv:
        Thread(target=_beat, name="beat", daemon=True).start()


if __name__ == "__main__":
    sys.setswitchinterval(SWITCH_SECONDS)
    signals.worker_ready.connect(_begin)
    worker = app.Worker(
        pool_cls="threads",
        concurrency=SLOTS,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    sys.exit(worker.exitcode)
