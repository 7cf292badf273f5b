"""The file in which a service's environment variables are kept. Commands read it too."""

import os
import re
from contextlib import suppress
from pathlib import Path

from cardclub.environment import text
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem

SETTING = re.compile(r"CARDCLUB_(?!HOME$|PROCESS$)\w+|(DATABASE|REDIS|EMAIL)_URL|SECRET_KEY")
# What the club finds its programs and certificate authorities by.
SURROUNDINGS = ("PATH", "XDG_CACHE_HOME", "SSL_CERT_FILE")
# NAME=VALUE as systemd reads it. A value in quotes may span lines.
ASSIGNMENT = re.compile(
    r"""^[ \t]*(\w+)[ \t]*=[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\n]*))[ \t]*\n?""", re.M | re.S
)
SPECIAL = r'["\\$`]'
HEADING = "# The club's settings. After a change: sudo systemctl restart cardclub"


def settings_file(home: Home) -> Path:
    return home.path / "service.env"


def take_settings(home: Home) -> None:
    """Gives this process the service's settings, but for those that it has itself."""
    stored = {}
    with suppress(OSError):
        for found in ASSIGNMENT.finditer(settings_file(home).read_text()):
            name, quoted, literal, bare = found.groups("")
            stored[name] = re.sub(rf"\\({SPECIAL})", r"\1", quoted + bare.strip()) + literal
    os.environ.update(stored | os.environ)


def note_settings(home: Home) -> None:
    """Notes which settings `up` has. Only their names, as some hold passwords."""
    names = [name for name in os.environ if SETTING.fullmatch(name) and text(name)]
    _noted(home).write_text(" ".join(sorted(names)))


def settings_text(home: Home, port: int) -> str:
    """The file as it should be: its comments and other lines, and this process's settings."""
    needed = _noted(home).read_text().split() if _noted(home).exists() else []
    if missing := [name for name in needed if name not in os.environ]:
        raise HostingProblem(
            f"The club last ran with {', '.join(missing)} set, which the service would lack. "
            f"Set that here too, as in `{missing[0]}=VALUE cardclub service`, "
            "or give it an empty value to go without it."
        )
    given = {
        name: re.sub(SPECIAL, r"\\\g<0>", value)
        for name, value in (os.environ | {"PORT": str(port)}).items()
        if SETTING.fullmatch(name) or name in (*SURROUNDINGS, "PORT")
    }
    old = settings_file(home).read_text() if settings_file(home).exists() else HEADING
    kept = ASSIGNMENT.sub(lambda found: "" if found[1] in given else found[0], old).strip()
    return "\n".join([kept, *(f'{name}="{given[name]}"' for name in sorted(given)), ""])


def _noted(home: Home) -> Path:
    return home.run / "settings"
