"""Checks the types of scripts with `tsc`, and that importing one does nothing.

TypeScript and Node.js are fetched from conda-forge. The scripts that tsconfig.json excludes are
older than these checks, and are read only for the types that newer ones take from them.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from cardclub.hosting.downloads import download
from cardclub.hosting.problems import HostingProblem
from tests.support.club import CHECKOUT

VERSION = "5.9.3"


def node_programs():
    return download(
        f"typescript-{VERSION}",
        f"typescript =={VERSION}",
        title="TypeScript",
        otherwise="run `tsc` by hand",
    )


def problems(root):
    programs = node_programs()
    config = json.loads((root / "tsconfig.json").read_text())
    older = config["exclude"]
    found = [
        f"{name}: is gone, so take it out of tsconfig.json."
        for name in older
        if not (root / name).exists()
    ]
    every = (path.relative_to(root) for glob in config["include"] for path in root.glob(glob))
    newer = sorted(set(map(str, every)) - set(older))
    if not newer:
        return found

    def node(*arguments):
        done = subprocess.run(
            [programs / "node", *arguments], cwd=root, capture_output=True, text=True
        )
        assert done.stdout or not done.returncode, done.stderr
        return re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE)

    tsc = programs.parent / "lib/node_modules/typescript/bin/tsc"
    found += [each for each in node(tsc, "--pretty", "false") if each.split("(")[0] not in older]
    return found + node(Path(__file__).with_name("import-effects.cjs"), tsc.parents[1], *newer)


if __name__ == "__main__":
    try:
        sys.exit("\n".join(problems(CHECKOUT)) or None)
    except HostingProblem as problem:
        sys.exit(str(problem))
