"""Programs from conda-forge, fetched once for each user and shared by all their data folders."""

import asyncio
import fcntl
import os
import shutil
from pathlib import Path

from cardclub.environment import switch
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem

COMPLETE = ".complete"


def downloads_folder() -> Path:
    """The folder for downloads: the first of the usual places that is writable or can be made."""
    personal = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    places = [personal / "cardclub", Home.from_environment().path / "programs"]
    if os.geteuid() == 0:
        # Root runs PostgreSQL as another user, who cannot reach into root's home.
        places.insert(0, Path("/var/cache/cardclub"))
    for place in places:
        nearest = next(folder for folder in (place, *place.parents) if os.path.lexists(folder))
        if os.access(nearest, os.W_OK | os.X_OK):
            return place
    return places[-1]


def downloaded(name: str) -> Path | None:
    """The folder of programs fetched under this name, if they are all there."""
    prefix = downloads_folder() / name
    return prefix / "bin" if (prefix / COMPLETE).exists() else None


def download(name: str, spec: str, *, title: str, otherwise: str) -> Path:
    """Fetch `spec` unless it is there already, and return the folder with its programs."""
    if found := downloaded(name):
        return found
    if switch("CARDCLUB_CONTAINER"):
        raise HostingProblem(
            f"This image does not hold {title}, and downloads nothing: "
            "use a later image, or run the club outside a container."
        )
    folder = downloads_folder()
    print(f"Downloading {title} from conda-forge into {folder} (first time only)...", flush=True)
    umask = os.umask(0o022)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "download.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not downloaded(name):
                shutil.rmtree(folder / name, ignore_errors=True)
                asyncio.run(_install(spec, folder / name, cache=folder / "packages"))
                (folder / name / COMPLETE).touch()
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise HostingProblem(
            f"{title} is not installed and could not be downloaded ({cause}): "
            f"check the network and try again, or {otherwise}."
        ) from error
    finally:
        os.umask(umask)
    return folder / name / "bin"


async def _install(spec: str, prefix: Path, cache: Path) -> None:
    # Imported here, as it is large and almost every start does without it.
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=cache),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache, show_progress=False)
