"""`make bench`. docs/programmers/performance.md has the method and the current figures."""

import argparse
import asyncio
import json
import tempfile
import time

import tests.support.with_django  # noqa: F401
from cardclub.hosting.processes import allow_many_sockets
from tests.bench import (
    download,
    evening,
    full_house,
    idle,
    large_club,
    lines,
    lobbies,
    moves,
    pages,
    timers,
)
from tests.bench.servers import OurClub
from tests.support.club import Club

PARTS = {
    "peer": moves.against_the_peer,
    "idle": idle.idle,
    "long-match": moves.long_match,
    "onlookers": moves.onlookers,
    "write-at-once": moves.write_at_once,
    "two-webs": moves.two_web_processes,
    "timers": timers.timers,
    "lines": lines.lines,
    "backlog": timers.backlog,
    "evening": evening.evening,
    "lobbies": lobbies.lobbies,
    "pages": pages.pages,
    "download": download.download,
    "large-club": large_club.large_club,
    "reconnects": full_house.reconnects,
    "full-house": full_house.full_house,
}


def rounded(figure):
    if isinstance(figure, dict):
        return {name: rounded(each) for name, each in figure.items()}
    return [rounded(each) for each in figure] if isinstance(figure, list) else round(figure, 2)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--races", type=int, default=80, help="side by side, in lines")
    parser.add_argument("--minutes", type=float, default=1, help="of the full house")
    parser.add_argument("--deadlines", type=int, default=5_000, help="of the backlog")
    parser.add_argument("--matches", type=int, default=30_000, help="of the large club")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    allow_many_sockets()
    figures = {}
    for name in options.parts or PARTS:
        print(f"{name}:", flush=True)
        began = time.monotonic()
        # A new club for each part, so that none is measured with another's matches running.
        with tempfile.TemporaryDirectory(prefix="cardclub-bench-") as folder, Club(folder) as club:
            found = rounded(asyncio.run(PARTS[name](OurClub(club), options)))
            print(club.output().partition("The club is open")[2].partition("\n\n")[2], end="")
        print(f"  {json.dumps(found)}\n  in {time.monotonic() - began:.0f} s", flush=True)
        figures |= found
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
