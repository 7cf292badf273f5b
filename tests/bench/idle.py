"""The memory and disk writes of an idle club, against the first release. It needs Linux."""

import os
import re
import time
from collections import Counter
from pathlib import Path

import psycopg

from cardclub.hosting.home import Home
from cardclub.hosting.postgres import private_url
from tests.bench.release import released_club
from tests.bench.servers import OurClub

MATCHES = 20
# Past the first turns' notices, and PostgreSQL's analysis of its new tables.
TO_SETTLE = 180
WATCHED = 120
DAY = 24 * 3600
PAGES = ("/", "/history/", "/members/Bench%200/", "/leaderboards/stop-the-bus/", "/api/v1/matches")


def family(pid):
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from family(child)


def megabytes(pid):
    """The PSS of a process and its descendants, as it would be if no other shared their files."""
    own, files = 0, Counter()
    for each in family(pid):
        try:
            rollup, maps = (Path(f"/proc/{each}", f).read_text() for f in ("smaps_rollup", "smaps"))
        except OSError:
            continue  # A connection that has just ended.
        own += _kilobytes(rollup, "Pss_Anon") + _kilobytes(rollup, "Pss_Shmem")
        for mapping in re.split(r"\n(?=[0-9a-f]+-)", maps):
            _, _, offset, _, _, *name = mapping.partition("\n")[0].split(maxsplit=5)
            if name and os.path.isfile(name[0]):  # noqa: PTH113 (It must not raise.)
                read = _kilobytes(mapping, "Rss") - _kilobytes(mapping, "Anonymous")
                files[name[0], offset] = max(files[name[0], offset], read)
    return (own + files.total()) * 1024 / 10**6


def _kilobytes(text, field):
    return int(re.search(rf"^{field}: +(\d+)", text, re.MULTILINE)[1])


def written(folder):
    """The megabytes that the folder's disk has taken, from any process."""
    device = folder.stat().st_dev
    counters = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/stat")
    if not counters.exists():
        raise SystemExit(f"{folder} is not on a plain disk: set TMPDIR to a folder that is.")
    return int(counters.read_text().split()[6]) * 512 / 10**6


def checkpoint(club):
    """Makes one, and returns how many PostgreSQL makes in a day."""
    with psycopg.connect(private_url(Home(club.home)), autocommit=True) as database:
        database.execute("CHECKPOINT")
        asked = "SELECT setting::int FROM pg_settings WHERE name = 'checkpoint_timeout'"
        return DAY / database.execute(asked).fetchone()[0]


def measure(ours):
    club, members = ours.club, ours.members(4 * MATCHES)
    fours = [members[at : at + 4] for at in range(0, len(members), 4)]
    ids = ours.matches("stop-the-bus", fours, pace="correspondence")
    for path in (*PAGES, f"/matches/{ids[0]}/"):
        cookie = {"Cookie": f"sessionid={members[0]['session']}"}
        assert club.request("GET", path, headers=cookie)[0] == 200, path
    time.sleep(TO_SETTLE)
    checkpoint(club)
    os.sync()
    start = written(club.home)
    time.sleep(WATCHED)
    os.sync()
    between = written(club.home)
    checkpoints = checkpoint(club)
    os.sync()
    a_day = (between - start) * DAY / WATCHED + (written(club.home) - between) * checkpoints
    return {"memory": megabytes(club.process.pid), "written_a_day": a_day}


async def idle(ours, options):
    today = measure(ours)
    print(f"  today: {today}", flush=True)
    ours.club.stop()
    with released_club() as release:
        first = measure(OurClub(release))
    return {
        "idle_megabytes": today,
        "idle_release_megabytes": first,
        "idle_ratios": {name: today[name] / first[name] for name in today},
    }
