"""`python -m tests.upgrades NAME` keeps a small club of this version for later ones to open.

Add one whenever what is stored changes. Never edit or remake an old one.
"""

import json
import sys
import tempfile
from pathlib import Path

import tests.support.with_django  # noqa: F401
from tests.support.club import Club
from tests.upgrades.filling import fill, fill_family, fill_occasions

KEPT = Path(__file__).with_name("clubs")


def main(name):
    backup = KEPT / f"{name}.backup"
    if backup.exists():
        sys.exit(f"{backup} exists, and is never made again. Pick a new name.")
    KEPT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        members = [club.member(f"Demo {name}") for name in ("Åsa", "Piet", "Zoé")]
        ids = club.call(fill, ids=[member.id for member in members])
        others = [club.member(f"Demo {name}") for name in ("Maja", "Noor", "Léo")]
        occasions = club.call(fill_occasions, ids=[member.id for member in others])
        daily = club.api(others[0], "GET", "/daily/stop-the-bus")
        occasions |= {"token": others[0].token, "daily_results": daily["results"]}
        relatives = [club.member(f"Demo {name}") for name in ("Greta", "Sam", "Inès")]
        family = club.call(fill_family, ids=[member.id for member in relatives])
        family["token"] = relatives[0].token
        family["series"] = club.api(relatives[0], "GET", f"/tournaments/{family['week']}")["series"]
        club.run("backup", backup)
        records = {
            match_id: answer
            for match_id in ids
            for status, answer in [club.request("GET", f"/api/v1/matches/{match_id}/record")]
            if status == 200
        }
    facts = {"token": members[0].token, "matches": ids, "records": records}
    facts |= {"occasions": occasions, "family": family}
    backup.with_suffix(".json").write_text(json.dumps(facts) + "\n")
    backup.chmod(0o644)


if __name__ == "__main__":
    main(*sys.argv[1:2] or sys.exit(__doc__))
