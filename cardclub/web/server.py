"""daphne's command line, on uvloop: a move takes less time in the event loop's own work."""

import asyncio

import uvloop

if __name__ == "__main__":
    # daphne makes its loop when it is imported, and has no way to be given one.
    standard, asyncio.new_event_loop = asyncio.new_event_loop, uvloop.new_event_loop
    from cardclub.web.bounded_server import CommandLine

    asyncio.new_event_loop = standard
    CommandLine.entrypoint()
