"""`make drills`. docs/programmers/performance.md says what is broken, and what must hold."""

import argparse
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import tests.support.with_django  # noqa: F401
from tests.drills.drill import Plan, run_drill


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.drills", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=15, help="at random, after one of each")
    parser.add_argument(
        "--sabotage", action="store_true", help="make commits not durable: the drill should fail"
    )
    options = parser.parse_args()
    plan = Plan(options.seed, random_faults=options.faults, sabotage=options.sabotage)
    folder = Path(tempfile.mkdtemp(prefix="cardclub-drill-"))
    if problems := run_drill(folder, plan, partial(print, flush=True)):
        sys.exit("\n".join([*problems, f"The club and its log are kept in {folder}"]))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
