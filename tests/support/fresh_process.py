"""Facts about a process that has imported nothing yet. The argument names the one to print."""

import asyncio
import gc
import json
import sys
from importlib import import_module


def loops():
    import_module("cardclub.web.server").import_daphne_on_uvloop()
    made = {"daphne": sys.modules["daphne.server"].twisted_loop, "others": asyncio.new_event_loop()}
    return {name: type(loop).__module__.partition(".")[0] for name, loop in made.items()}


def collections():
    import_module("cardclub")
    before = gc.get_stats()[0]["collections"]
    import_module("django.db.models")
    return gc.get_stats()[0]["collections"] - before


def collections_by_default():
    default = gc.get_threshold()
    import_module("cardclub")
    gc.set_threshold(*default)
    return collections()


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
