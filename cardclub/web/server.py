"""daphne's command line, on uvloop: a move takes less time in the event loop's own work."""

import asyncio
import os
from importlib import import_module

import django
import uvloop


def import_daphne_on_uvloop() -> None:
    """daphne makes its loop when it is imported, and has no way to be given one."""
    standard, asyncio.new_event_loop = asyncio.new_event_loop, uvloop.new_event_loop
    import_module("daphne.server")
    asyncio.new_event_loop = standard


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")
    import_daphne_on_uvloop()
    django.setup(set_prefix=False)  # The server's refusals need the models.
    from cardclub.web.bounded_server import CommandLine

    CommandLine.entrypoint()
