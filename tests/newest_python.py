"""Runs the quick tests on the newest supported Python, fetched from conda-forge."""

import subprocess
import sys
import tempfile

from cardclub.hosting.downloads import download
from cardclub.hosting.problems import HostingProblem
from tests.support.club import CHECKOUT

VERSION = "3.14"

if __name__ == "__main__":
    try:
        programs = download(
            f"python-{VERSION}",
            f"python {VERSION}.* *_cp{VERSION.replace('.', '')}",  # Not the free-threaded build.
            title=f"Python {VERSION}",
            otherwise=f"run `make quick PYTHON=python{VERSION}` in a fresh clone",
        )
    except HostingProblem as problem:
        sys.exit(str(problem))
    with tempfile.TemporaryDirectory(prefix="cardclub-python-") as folder:
        subprocess.run([programs / "python", "-m", "venv", folder], check=True)
        python = [f"{folder}/bin/python", "-m"]
        install = ["pip", "install", "--quiet", "--constraint", "constraints.txt", "-e", ".[dev]"]
        subprocess.run([*python, *install], cwd=CHECKOUT, check=True)
        sys.exit(subprocess.run([*python, "pytest", *sys.argv[1:]], cwd=CHECKOUT).returncode)
