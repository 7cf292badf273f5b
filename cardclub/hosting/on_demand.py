"""Lets commands such as `member` and `backup` work whether or not the club is running."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from django.db import connections

from cardclub.environment import text
from cardclub.hosting.home import FolderInUse, Home
from cardclub.hosting.moving import move_if_needed
from cardclub.hosting.postgres import has_cluster
from cardclub.hosting.private_servers import needed_servers, running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.upgrade import upgrade

FOUNDERS = {"member", "seed", "migrate", "upgrade"}
NEED_CURRENT_TABLES = {"member", "seed", "rebuild_ratings"}
NEED_SERVERS = FOUNDERS | NEED_CURRENT_TABLES | {"backup", "dumpdata", "showmigrations", "shell"}


@contextmanager
def servers_for(command: str, home: Home) -> Iterator[None]:
    if command not in NEED_SERVERS or text("DATABASE_URL"):
        yield
        return
    if command not in FOUNDERS and not has_cluster(home):
        raise HostingProblem(
            f"There is no club in {home.path}: set CARDCLUB_HOME to its data folder, "
            "or start one with `cardclub up`."
        )
    with ExitStack() as stack:
        try:
            stack.enter_context(home.claimed())
        except FolderInUse:
            pass  # The running club's servers will do.
        else:
            say = partial(print, file=sys.stderr)
            if command != "backup":  # That must work even where a move fails.
                move_if_needed(home, say)
            stack.enter_context(running(needed_servers(home)))
            stack.callback(connections.close_all)
            if command in NEED_CURRENT_TABLES:
                upgrade(home, say)
        yield
