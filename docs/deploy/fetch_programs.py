"""A step of the image's build: fetches from conda-forge what Debian lacks, into a given folder.

That is a current Caddy, and the older PostgreSQL servers. Those only open a data folder that they
made, so that the club can move it to the image's own.
"""

import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler

OLDER_POSTGRES = (14, 15, 16)
POSTGRES_PROGRAMS = ("postgres", "initdb", "pg_dump", "pg_restore")


async def fetch(folder: Path, scratch: Path) -> None:
    gateway = rattler.Gateway(cache_dir=scratch / "index")

    async def install(spec: str, prefix: Path) -> None:
        machine = rattler.VirtualPackage.detect()
        found = await rattler.solve(
            ["conda-forge"], [spec], gateway=gateway, virtual_packages=machine
        )
        await rattler.install(found, prefix, cache_dir=scratch / "packages", show_progress=False)

    await install("caddy 2.*", scratch / "caddy")
    (folder / "bin").mkdir(parents=True)
    shutil.copy(scratch / "caddy/bin/caddy", folder / "bin")
    for major in OLDER_POSTGRES:
        await install(f"postgresql {major}.*", prefix := folder / f"postgresql-{major}")
        trim(prefix)


def trim(prefix: Path) -> None:
    """Keeps the programs, the libraries that they load, and what the server reads at its start."""
    programs = [prefix / "bin" / name for name in POSTGRES_PROGRAMS]
    loaded = subprocess.check_output(["ldd", *programs], text=True)
    libraries = {Path(path).resolve() for path in re.findall(r"=> (/\S+)", loaded)}
    kept = {*programs, *libraries}
    for path in [*(prefix / "bin").iterdir(), *(prefix / "lib").iterdir()]:
        if path.resolve() not in kept:
            remove(path)
    for path in prefix.iterdir():
        if path.name not in ("bin", "lib", "share"):
            remove(path)
    for name in ("doc", "info", "locale", "man", "terminfo"):
        shutil.rmtree(prefix / "share" / name, ignore_errors=True)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(fetch(Path(sys.argv[1]), Path(scratch)))
    # The versions have most of their libraries in common.
    subprocess.run(["hardlink", "--ignore-time", "--quiet", sys.argv[1]], check=True)
