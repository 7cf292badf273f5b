"""The `cardclub` command, which is also `manage.py`."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from cardclub.environment import text
from cardclub.hosting.home import Home
from cardclub.hosting.on_demand import FOUNDERS, servers_for
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.service_settings import take_settings
from cardclub.overview import overview


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardclub.settings")
    try:
        _run(sys.argv)
    except (HostingProblem, ImproperlyConfigured) as problem:
        sys.exit(str(problem))
    except OperationalError as error:
        sys.exit(_explain(error))
    except PermissionError as error:
        sys.exit(f"This user may not use {error.filename}: run the command as the club's own user.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    asks_for_help = len(arguments) < 2 or bool({"-h", "--help"} & set(arguments))
    command = "help" if asks_for_help else arguments[1]
    if command == "runserver":
        raise HostingProblem("The club needs sockets and a worker too: use `cardclub up`.")
    home = Home.from_environment()
    take_settings(home)
    if command in FOUNDERS | {"up", "web", "worker"} and not text("SECRET_KEY"):
        home.ensure_secret()
    django.setup()
    if arguments[1:] in ([], ["help"], ["-h"], ["--help"]):
        sys.stdout.write(f"{overview()}\n")
        return
    with servers_for(command, home):
        execute_from_command_line(["cardclub", *arguments[1:]])


def _explain(error: OperationalError) -> str:
    cause = str(error).strip().partition("\n")[0]
    if text("DATABASE_URL"):
        return f"The database does not answer ({cause}): start it, or check DATABASE_URL."
    return (
        f"The database in {Home.from_environment().path} does not answer ({cause}): "
        "start the club with `cardclub up`, or set CARDCLUB_HOME to its data folder."
    )
