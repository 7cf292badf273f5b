"""Checks the features that scripts, styles and templates use against the supported browsers.

The facts are MDN's browser-compat-data. It is fetched with the npm that comes with TypeScript.
"""

import os
import subprocess
import sys
from pathlib import Path

from cardclub.hosting.downloads import downloads_folder
from cardclub.hosting.problems import HostingProblem
from tests.support.club import CHECKOUT
from tests.support.scripts import node_programs

PACKAGES = {"@mdn/browser-compat-data": "8.1.9", "css-tree": "3.1.0", "source-map-js": "1.2.1"}


def packages(programs):
    folder = downloads_folder() / "-".join(["browser-features", *PACKAGES.values()])
    if not (folder / ".complete").exists():
        wanted = [f"{name}@{version}" for name, version in PACKAGES.items()]
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        folder.mkdir(parents=True, exist_ok=True)
        done = subprocess.run(
            [programs / "npm", "install", "--prefix", folder, *quietly, *wanted],
            env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
        )
        if done.returncode:
            raise HostingProblem(f"npm could not install {', '.join(wanted)}: check the network.")
        (folder / ".complete").touch()
    return folder / "node_modules"


def problems(root, folders):
    programs = node_programs()
    modules = [packages(programs), programs.parent / "lib/node_modules"]
    files = [
        path.relative_to(root)
        for folder in folders
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in (".js", ".css", ".html")
    ]
    return subprocess.run(
        [programs / "node", Path(__file__).with_name("browser-features.cjs"), *files],
        env=os.environ | {"NODE_PATH": os.pathsep.join(map(str, modules))},
        cwd=root,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.splitlines()


if __name__ == "__main__":
    try:
        sys.exit("\n".join(problems(CHECKOUT, ["cardclub/static", "templates"])) or None)
    except HostingProblem as problem:
        sys.exit(str(problem))
