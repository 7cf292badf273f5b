"""A web process with one cache, or the levelling of lines, switched off by a patch as it starts.

`python -m tests.bench.switched_off CACHE PORT` runs one. With `nothing`, every cache stays on.
"""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib import import_module
from inspect import isfunction

import django

from cardclub.hosting import processes
from cardclub.hosting.address import Address
from cardclub.web.server import import_daphne_on_uvloop
from tests.support.club import CHECKOUT, free_port, wait_until


def _compiled():
    from accounts import compiled

    def each_time(build):
        return lambda *arguments: list(build(*arguments))

    def is_compiled(value):
        ours = isfunction(value) and value.__globals__ is vars(compiled)
        return ours and hasattr(value, "__wrapped__")

    def as_a_value(self, *_):
        return "%s", (self.value_of(()),)

    compiled.CallTime.as_sql = as_a_value
    compiled.CompiledForAny.__call__ = lambda self, *arguments: list(self.build(*arguments))
    import_module("cardclub.urls")
    for module in [each for name, each in sys.modules.items() if name.startswith("games.")]:
        for name, value in vars(module).items():
            if is_compiled(value):
                setattr(module, name, each_time(value.__wrapped__))


def _remember():
    from cardclub.templatetags import remember

    remember.remembered = lambda source, values, render: render()


def _write_at_once():
    from cardclub.web.sockets import BoundedSocket

    BoundedSocket._write_at_once = lambda self, data: data


def _sign_in_on_the_loop():
    from games.socket_database import LoopConnections, off_loop

    LoopConnections.find = lambda self, *query: off_loop(*query)


def _levelling():
    from games.engine.time import levelling

    levelling.CAP = 0


def _batches():
    from games import member_data

    member_data.MATCHES_AT_A_TIME = 1


SWITCHES = {
    "levelling": _levelling,
    "nothing": lambda: None,
    "compiled": _compiled,
    "remember": _remember,
    "write_at_once": _write_at_once,
    "sign_in_on_the_loop": _sign_in_on_the_loop,
    "batches": _batches,
}


@contextmanager
def webs_without(club, caches):
    """Starts a web process of the club for each cache. Gives their ports, by cache."""
    environment = club.env | {"CARDCLUB_PROCESS": "web", "MALLOC_ARENA_MAX": "1"}
    ports = {}
    with ExitStack() as stack:
        for cache in caches:
            port = ports[cache] = free_port()
            command = [sys.executable, "-m", __name__, cache, str(port)]
            web = stack.enter_context(subprocess.Popen(command, env=environment, cwd=CHECKOUT))
            stack.callback(web.terminate)
            wait_until(lambda port=port: club.request("GET", "/healthz", port=port)[0] == 200)
        yield ports


def main(cache, port):
    import_daphne_on_uvloop()
    django.setup(set_prefix=False)
    SWITCHES[cache]()
    from cardclub.web.bounded_server import CommandLine

    command = processes.web(Address("127.0.0.1", int(port))).command
    CommandLine().run(command[command.index("cardclub.web.server") + 1 :])


if __name__ == "__main__":
    main(*sys.argv[1:])
