"""What this version offers to other programs. `python -m tests.released.offered` prints it.

At each release the output replaces the last, beside this file, as VERSION.json.
"""

import inspect
import json
import re
from pkgutil import resolve_name

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from django.test import RequestFactory
from django.urls import get_resolver, resolve

import tests.support.with_django  # noqa: F401
from cardclub.celery import app
from games.routing import routes

PACKAGES = ("accounts", "cardclub", "games")
PYTHON = [
    "games.bots:BOTS",
    "games.bots.contract:Choice",
    "games.bots.contract:Sight",
    "games.card_names:card_name",
    "games.card_names:card_text",
    "games.card_names:rank_name",
    "games.card_names:rank_text",
    "games.rules:GAMES",
    "games.rules.contract:Game",
    "games.rules.contract:Refused",
    "games.rules.contract:State",
    "games.rules.contract:Wait",
    "games.rules.events:seen",
    "games.rules.record:check_record",
    "games.seeding.crowd:grow_club",
]


def _unnamed(address):
    return re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]*>|\{[^}]*\}", "*", address)


def _addresses(patterns, prefix=""):
    for each in patterns:
        address = prefix + str(each.pattern).strip("^$")
        if hasattr(each, "url_patterns"):
            yield from _addresses(each.url_patterns, address)
        else:
            yield "/" + _unnamed(address)


def pages():
    """The admin counts as one: what is inside it follows the tables, which are internal."""
    every = _addresses(get_resolver().url_patterns)
    return [each for each in every if not re.match(r"/admin/.|/api/v1/\w+(/|$)", each)]


def sockets():
    return _addresses(routes)


def api():
    request = RequestFactory().get("/api/v1/openapi.json")
    paths = json.loads(resolve(request.path).func(request).content)["paths"]
    return [f"{method.upper()} {_unnamed(path)}" for path in paths for method in paths[path]]


def tasks():
    app.loader.import_default_modules()
    return [name for name in app.tasks if not name.startswith("celery.")]


def commands():
    def flags(command):
        return set(re.findall(r"(?<![\w-])--[\w-]+", command.create_parser("", "").format_help()))

    for name, package in get_commands().items():
        if package in PACKAGES:
            yield name
            own = flags(load_command_class(package, name)) - flags(BaseCommand())
            yield from (f"{name} {flag}" for flag in own)


def variables():
    """The operator's settings, as the source names them."""
    names = r'"(CARDCLUB_\w+|DATABASE_URL|REDIS_URL|EMAIL_URL|SECRET_KEY|PORT)"'
    files = (file for name in PACKAGES for file in (settings.PACKAGE.parent / name).rglob("*.py"))
    return [name for file in files for name in re.findall(names, file.read_text())]


def parameters(name):
    """Each as a call sees it, such as `seat`, `*lock=` or `facts=`. None if it is not called."""
    if not callable(found := resolve_name(name)):
        return None
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(found).parameters.values()
    ]


def python():
    names = list(PYTHON)
    for name in PYTHON:
        if inspect.isclass(found := resolve_name(name)):
            names += [f"{name}.{member}" for member in vars(found) if member[0] != "_"]
    return {name: parameters(name) for name in names}


LISTS = {each.__name__: each for each in (pages, sockets, api, tasks, commands, variables)}

if __name__ == "__main__":
    lists = {kind: sorted(set(find())) for kind, find in LISTS.items()}
    print(json.dumps(lists | {"python": python()}, indent=1))
