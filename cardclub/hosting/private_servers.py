"""Starting and stopping whichever of PostgreSQL and Valkey the operator has not supplied."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from cardclub.environment import text
from cardclub.hosting.home import Home
from cardclub.hosting.postgres import Postgres
from cardclub.hosting.server import Server
from cardclub.hosting.valkey import Valkey


def needed_servers(home: Home) -> list[Server]:
    servers: list[Server] = []
    if not text("DATABASE_URL"):
        servers.append(Postgres(home))
    if not text("REDIS_URL"):
        servers.append(Valkey(home))
    return servers


@contextmanager
def running(servers: Sequence[Server]) -> Iterator[None]:
    with ExitStack() as stack:
        for server in servers:
            server.home.link_short_path()
            stack.callback(server.stop)
            server.start()
        for server in servers:
            server.wait_until_ready()
        yield
