"""Moving a data folder to another PostgreSQL, when none of its own version can run the club."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing

from django.db import DEFAULT_DB_ALIAS, connections

from cardclub.environment import text
from cardclub.hosting.archive import read_archive
from cardclub.hosting.backup import restored_aside
from cardclub.hosting.home import Home
from cardclub.hosting.postgres import Postgres, cluster_version, hand_over, has_cluster
from cardclub.hosting.private_servers import running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.programs import has_icu
from cardclub.hosting.upgrade import back_up_first


def move_if_needed(home: Home, say: Callable[[str], object]) -> None:
    """The caller has claimed the folder. A server without ICU can still make the backup."""
    if text("DATABASE_URL") or not has_cluster(home) or has_icu((old := Postgres(home)).programs):
        return
    major = cluster_version(home)
    say(f"No PostgreSQL {major} here can run the club, so it moves to one that can.")
    try:
        with running([old]), closing(connections[DEFAULT_DB_ALIAS]):
            file = back_up_first(home, say)
        del connections[DEFAULT_DB_ALIAS]  # It remembers the server's version.
        with tempfile.TemporaryFile(dir=home.run) as dump:
            if file:
                read_archive(file, dump)
            with restored_aside(home, dump if file else None, at_least=major) as cluster:
                if os.geteuid() == 0:
                    hand_over(cluster, home.postgres.stat().st_uid)
                home.replace_postgres(cluster)
    except HostingProblem as problem:
        raise HostingProblem(
            f"The club could not be moved from PostgreSQL {major}, and its data is as it was. "
            f"{problem}"
        ) from problem
    say(f"The club has moved to PostgreSQL {cluster_version(home)}.")
