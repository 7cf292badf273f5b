"""Runs Biome, fetched from conda-forge so that the checks need no Node.js."""

import os
import sys

from cardclub.hosting.downloads import download
from cardclub.hosting.problems import HostingProblem

VERSION = "2.4.10"

if __name__ == "__main__":
    try:
        folder = download(
            f"biome-{VERSION}", f"biome =={VERSION}", title="Biome", otherwise="run it by hand"
        )
    except HostingProblem as problem:
        sys.exit(str(problem))
    os.execv(folder / "biome", ["biome", *sys.argv[1:]])
