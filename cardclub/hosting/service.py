"""The systemd service that runs an existing club from boot."""

import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.processes import PYTHON
from cardclub.hosting.service_settings import settings_file

NAME = "cardclub.service"
UNIT = Path("/etc/systemd/system", NAME)
# It exists when systemd is the running init, and not merely installed.
BOOTED = Path("/run/systemd/system")
CHECKOUT = Path(__file__).resolve().parents[2]


def unit_text(home: Home, host: str) -> str:
    owner = home.path.stat().st_uid
    # systemd refuses some characters in a program's path, but none in an argument.
    start = ["/usr/bin/env", *PYTHON, "cardclub", "up", *(["--host", host] if host else [])]
    lines = [
        "[Unit]",
        "Description=Card Club",
        "Wants=network-online.target",
        "After=network-online.target",
        f"RequiresMountsFor={_word(home.path)}",
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        f"User={pwd.getpwuid(owner).pw_name}",
        _home_line(home),
        f"EnvironmentFile={str(settings_file(home)).replace('%', '%%')}",
        *_updating(),
        f"ExecStart={_command(start)}",
        "Restart=always",
        "RestartSec=5",
        "# The club stops its own processes in the right order, and restarts one that is killed.",
        "KillMode=mixed",
        "OOMPolicy=continue",
        "# For Caddy, on ports 80 and 443.",
        "AmbientCapabilities=CAP_NET_BIND_SERVICE",
        "NoNewPrivileges=yes",
        "",
        "[Install]",
        "WantedBy=multi-user.target",
    ]
    return "\n".join([*lines, ""])


def require_systemd() -> None:
    if not BOOTED.is_dir():
        raise HostingProblem(
            "This machine does not run systemd. Have whatever it starts programs with run "
            "`cardclub up`. For a container, that is `--restart unless-stopped`."
        )


def install(home: Home, unit: str, settings: str) -> None:
    """Installs the service, or renews it, and starts it afresh."""
    if UNIT.exists() and _home_line(home) not in UNIT.read_text().splitlines():
        raise HostingProblem(
            f"{UNIT} was not made for the club in {home.path}, so it is left as it is. "
            "To replace it, run `cardclub service remove` first."
        )
    with tempfile.TemporaryDirectory(dir=home.run) as scratch:
        draft = Path(scratch, NAME)
        draft.write_text(unit)
        _run("systemd-analyze", "verify", draft)
        private = Path(scratch, "settings")
        private.touch(mode=0o600)
        private.write_text(settings)
        os.chown(private, home.path.stat().st_uid, -1)
        private.replace(settings_file(home))
        _as_root("install", "--mode=644", draft, UNIT)
    _as_root("systemctl", "daemon-reload")
    _as_root("systemctl", "enable", NAME)
    _as_root("systemctl", "restart", NAME)


def remove() -> bool:
    """Returns whether there was a service."""
    if not UNIT.exists():
        return False
    _as_root("systemctl", "disable", "--now", NAME)
    _as_root("rm", UNIT)
    _as_root("systemctl", "daemon-reload")
    return True


def is_running() -> bool:
    return _run("systemctl", "show", "--value", "--property=SubState", NAME) == "running"


def last_words() -> str:
    flags = ("--lines=8", "--output=cat", "--no-pager")
    return _as_root("journalctl", f"--unit={NAME}", *flags)


def _updating() -> list[str]:
    """In a checkout, the service installs a new version's packages, as `make run` does."""
    if Path(sys.prefix).resolve() != CHECKOUT / ".venv":
        return []
    make = _command(["/usr/bin/env", "make", "--silent", "-C", str(CHECKOUT), ".venv/.for-running"])
    return [f"ExecStartPre={make}", "TimeoutStartSec=30min"]


def _home_line(home: Home) -> str:
    return f"Environment={_word(f'CARDCLUB_HOME={home.path}')}"


def _command(words: list[str]) -> str:
    return " ".join(_word(word).replace("$", "$$") for word in words)


def _word(value: str | Path) -> str:
    word = str(value).replace("%", "%%")
    return word if re.fullmatch(r"[\w/.:=-]+", word) else json.dumps(word, ensure_ascii=False)


def _as_root(*command: str | Path) -> str:
    if os.geteuid() == 0:
        return _run(*command)
    if not shutil.which("sudo"):
        raise HostingProblem(
            "A service needs root, and this machine has no sudo: run the command as root, "
            f"with CARDCLUB_HOME={Home.from_environment().path}."
        )
    return _run("sudo", *command)


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise HostingProblem(f"`{' '.join(map(str, command))}` failed: {done.stderr.strip()}")
    return done.stdout.strip()
