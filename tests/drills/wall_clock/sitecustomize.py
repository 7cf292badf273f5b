"""Steps the wall clock of a drill's own processes, which have this folder on their PYTHONPATH.

The file that DRILL_CLOCK names holds a moment on the monotonic clock, and the seconds by which
the wall clock is off from then on.
"""

import os
import threading
import time
from pathlib import Path

ORDER = Path(os.environ["DRILL_CLOCK"])
offset = 0.0


def follow_the_order():
    global offset
    moment, wanted = map(float, ORDER.read_text().split())
    if wanted != offset:
        import time_machine

        time.sleep(max(0, moment - time.monotonic()))
        time_machine.travel(time.time() - offset + wanted, tick=True).start()
        time.time()  # It starts to tick when it is first read.
        offset = wanted


def keep_following():
    while True:
        time.sleep(0.2)
        follow_the_order()


def start():
    threading.Thread(target=keep_following, daemon=True).start()


follow_the_order()
start()
os.register_at_fork(after_in_child=start)
