"""The processor time, disk writes and memory of a new, idle club. It needs Linux."""

import os
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psycopg

from cardclub.hosting.home import Home
from cardclub.hosting.postgres import private_url

# Past PostgreSQL's first analysis of its new tables, which happens once.
TO_SETTLE = 140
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


def processor_seconds(pid):
    """The time that a process and its descendants have used, with those that have ended."""
    # The fields are utime, stime, cutime and cstime.
    ticks = (text.rpartition(")")[2].split()[11:15] for text in _of_family(pid, "stat"))
    return sum(int(each) for four in ticks for each in four) / os.sysconf("SC_CLK_TCK")


def written(folder):
    """The megabytes that the folder's disk has taken, from any process.

    A process's own count would be far too high, as Linux charges a whole folio for one block.
    """
    device = folder.stat().st_dev
    counters = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/stat")
    if not counters.exists():
        raise SystemExit(f"{folder} is not on a plain disk: set TMPDIR to a folder that is.")
    os.sync()
    return int(counters.read_text().split()[6]) * 512 / 10**6


def _of_family(pid, name):
    for each in family(pid):
        with suppress(FileNotFoundError, ProcessLookupError):  # Its parent now has its counts.
            yield Path(f"/proc/{each}", name).read_text()


def checkpoint(club):
    """Makes one, and returns how many PostgreSQL makes in a day."""
    with psycopg.connect(private_url(Home(club.home)), autocommit=True) as database:
        database.execute("CHECKPOINT")
        asked = "SELECT setting::int FROM pg_settings WHERE name = 'checkpoint_timeout'"
        return DAY / database.execute(asked).fetchone()[0]


async def idle(ours, options):
    club, members = ours.club, ours.members(4)
    (match_id,) = ours.matches("stop-the-bus", [members], pace="correspondence")
    for path in (*PAGES, f"/matches/{match_id}/"):
        cookie = {"Cookie": members[0]["cookie"]}
        assert club.request("GET", path, headers=cookie)[0] == 200, path
    pid = club.process.pid
    parts = {name: club.pid(name) for name in ("web", "worker", "postgres", "valkey")}
    parts["all"] = pid
    time.sleep(TO_SETTLE)
    checkpoint(club)
    start = written(club.home)
    used = {name: processor_seconds(each) for name, each in parts.items()}
    time.sleep(WATCHED)
    percent = {n: (processor_seconds(each) - used[n]) * 100 / WATCHED for n, each in parts.items()}
    between, memory = written(club.home), megabytes(pid)
    checkpoints = checkpoint(club)
    a_day = (between - start) * DAY / WATCHED + (written(club.home) - between) * checkpoints
    assert club.is_healthy()
    return {
        "idle_percent_of_a_core": percent,
        "idle_megabytes": {"memory": memory, "written_a_day": a_day},
    }
