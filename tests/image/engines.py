"""Building and running the image: with Docker or Podman, or with Buildah where neither can run."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.club import CHECKOUT

IMAGE = "cardclub"
STOP_SECONDS = 10  # What Docker allows before it kills.


def said(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run([str(part) for part in command], capture_output=True, **options)
    words = (done.stdout + done.stderr).decode(errors="replace")
    assert not done.returncode, f"{command} failed:\n{words}"
    return done.stdout.decode().strip()


def choose_engine():
    if name := os.environ.get("ENGINE"):
        if not shutil.which(name):
            sys.exit(f"ENGINE is {name}, which is not installed.")
        return Buildah() if name == "buildah" else Docker(name)
    for name in ("docker", "podman"):
        if (
            shutil.which(name)
            and not subprocess.run([name, "info"], capture_output=True).returncode
        ):
            return Docker(name)
    if shutil.which("buildah"):
        return Buildah()
    sys.exit(
        "`make image` needs a Docker or a Podman that this user can run. Where neither can run, "
        "install the packages buildah and mmdebstrap, and run it as root."
    )


def _pairs(flag, values):
    return [part for name, value in values.items() for part in (flag, f"{name}={value}")]


def _first_process(pid):
    """The process that Buildah has started in a container, below those of its own."""
    if not Path(f"/proc/{pid}/cmdline").read_bytes().startswith(b"buildah"):
        return pid
    child = subprocess.run(["pgrep", "--oldest", f"--parent={pid}"], capture_output=True).stdout
    return _first_process(int(child)) if child else None


class Docker:
    """Podman takes the same commands."""

    def __init__(self, program):
        self.program = program

    def build(self):
        # Podman's own format has no place for the health check.
        form = {"BUILDAH_FORMAT": "docker"}
        command = [self.program, "build", "--tag", IMAGE, CHECKOUT]
        subprocess.run(command, env=os.environ | form, check=True)

    def megabytes(self):
        return int(said(self.program, "image", "inspect", "--format={{.Size}}", IMAGE)) // 10**6

    def health_check(self):
        (facts,) = json.loads(said(self.program, "image", "inspect", IMAGE))
        return (facts["Config"].get("Healthcheck") or facts["Healthcheck"])["Test"][1:]

    @contextmanager
    def volume(self):
        name = said(self.program, "volume", "create")
        try:
            yield name
        finally:
            said(self.program, "volume", "rm", "--force", name)

    def run(self, volume, user, *command, **options):
        """Runs a program in a container of its own, with no network, and gives what it prints."""
        flags = [*self._flags(volume, user), "--rm", "--interactive", "--network=none"]
        program, *arguments = command
        options.setdefault("input", b"")
        return said(
            self.program, "run", *flags, f"--entrypoint={program}", IMAGE, *arguments, **options
        )

    @contextmanager
    def started(self, volume, user, port, env, log):
        """The image's own command. Gives functions to run a program in it, and to stop it."""
        flags = [*self._flags(volume, user), f"--publish=127.0.0.1:{port}:8000"]
        name = said(self.program, "create", *flags, *_pairs("--env", env), IMAGE)
        command = [self.program, "start", "--attach", name]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

        def stop():
            said(self.program, "stop", "-t", STOP_SECONDS, name)
            return process.wait()

        try:
            yield process, lambda *command: said(self.program, "exec", name, *command), stop
        finally:
            said(self.program, "rm", "--force", name)
            process.wait()

    def _flags(self, volume, user):
        return ["--read-only", "--cap-drop=ALL", f"--volume={volume}:/data"] + (
            [f"--user={user}"] if user else []
        )


class Buildah:
    """Needs root, but no daemon, cgroups or registry. Containers share the machine's network."""

    BASE = "localhost/cardclub-debian-trixie"
    # Buildah would otherwise ask for higher limits than a confined root may set.
    CONFINED = ("--isolation=chroot", "--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024")

    def build(self):
        if subprocess.run(["buildah", "inspect", self.BASE], capture_output=True).returncode:
            self._make_base()
        flags = [*self.CONFINED, "--layers", "--format=docker", f"--build-arg=BASE={self.BASE}"]
        subprocess.run(["buildah", "build", *flags, "--tag", IMAGE, CHECKOUT], check=True)

    def _make_base(self):
        """Like Debian's slim image, but it trusts the authorities that this machine trusts."""
        authorities = Path("/usr/local/share/ca-certificates")
        slim = [f"--dpkgopt=path-exclude=/usr/share/{name}/*" for name in ("doc", "locale", "man")]
        with tempfile.TemporaryDirectory() as scratch, self._container("scratch") as name:
            archive = Path(scratch, "debian.tar")
            subprocess.run(
                ["mmdebstrap", "--variant=minbase", *slim, "trixie", archive], check=True
            )
            said("buildah", "add", name, archive, "/")
            if authorities.is_dir():
                said("buildah", "copy", name, authorities, authorities)
            said("buildah", "commit", "--format=docker", name, self.BASE)

    def megabytes(self):
        manifest = json.loads(self._facts()["Manifest"])
        return sum(layer["size"] for layer in manifest["layers"]) // 10**6

    def health_check(self):
        return self._facts()["Docker"]["config"]["Healthcheck"]["Test"][1:]

    @contextmanager
    def volume(self):
        """A folder that starts as the image's /data is, as Docker's volumes do."""
        with tempfile.TemporaryDirectory() as scratch, self._container(IMAGE) as name:
            said("cp", "--archive", Path(said("buildah", "mount", name), "data"), scratch)
            yield Path(scratch, "data")

    def run(self, volume, user, *command, **options):
        options.setdefault("input", b"")
        with self._runner(volume, user, {}) as runner:
            return said("unshare", "--net", *runner, *command, **options)

    @contextmanager
    def started(self, volume, user, port, env, log):
        config = self._facts()["Docker"]["config"]
        with self._runner(volume, user, env | {"PORT": port}) as runner:
            command = [*runner, *config["Entrypoint"], *config["Cmd"]]
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

            def stop():
                # Buildah would answer SIGTERM by killing the container.
                if process.poll() is None and (first := _first_process(process.pid)):
                    os.kill(first, signal.SIGTERM)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(STOP_SECONDS)
                process.terminate()
                return process.wait()

            try:
                yield process, lambda *command: said(*runner, *command), stop
            finally:
                stop()

    @contextmanager
    def _runner(self, volume, user, env):
        """The start of a command that runs a program in a new container."""
        with ExitStack() as stack:
            name = stack.enter_context(self._container(IMAGE))
            # Buildah may otherwise mount the image's own volume in place of the given one.
            said("buildah", "config", "--volume=/data-", name)
            # Buildah has no --read-only. These are all that any user but root could write to.
            empty = stack.enter_context(tempfile.TemporaryDirectory())
            mounts = [f"{empty}:{path}:ro" for path in ("/tmp", "/var/tmp", "/run/lock")]
            flags = [f"--volume={mount}" for mount in (*mounts, f"{volume}:/data")]
            flags += [f"--user={user}"] if user else []
            yield [
                "buildah",
                "run",
                "--isolation=chroot",
                *flags,
                *_pairs("--env", env),
                name,
                "--",
            ]

    @contextmanager
    def _container(self, image):
        name = said("buildah", "from", "--pull-never", *self.CONFINED, image)
        try:
            yield name
        finally:
            said("buildah", "rm", name)

    def _facts(self):
        return json.loads(said("buildah", "inspect", "--type=image", IMAGE))
