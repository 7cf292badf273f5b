"""`make installed`: the club runs outside the checkout, from a wheel and from a git URL.

The wheel is of the working tree, and the git URL gives the last commit.
"""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.club import CHECKOUT, Club


def check_club(folder, command):
    with Club(folder, command=[command]) as club:
        status, english = club.request("GET", "/")
        assert status == 200, english
        files = re.findall(r'"(/static/[^"#]+)', english)
        assert files, "The front page names no static file."
        for file in files:
            assert club.request("GET", file)[0] == 200, f"{file} is missing."
        for language in ("sv", "nl", "fr"):
            page = club.request("GET", "/", headers={"Accept-Language": language})[1]
            assert title(page) != title(english), f"The front page is not in {language}."
        club.run("seed")
        token = club.run("member", "Ann", "--email=ann@example.org", "--token").stdout.split()[-1]
        table = {"game": "stop-the-bus", "seats": 2}
        headers = {"Authorization": f"Bearer {token}"}
        status, match = club.request("POST", "/api/v1/matches", table, headers=headers)
        assert status in (200, 201), match
        for path in (f"/matches/{match['id']}/", "/rules/stress/", "/api/v1/docs"):
            assert club.request("GET", path)[0] == 200, f"{path} does not open."
        assert "Traceback" not in club.output(), club.output()


def title(page):
    return re.search(r"<h1.*?</h1>", page, re.DOTALL)[0]


def main():
    with tempfile.TemporaryDirectory(prefix="cardclub installed ") as name:
        scratch = Path(name)
        build = [sys.executable, "-m", "build", "--outdir", scratch, CHECKOUT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        venv.create(scratch / "venv", with_pip=True)
        programs = scratch / "venv/bin"
        pip = [programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        sources = {"wheel": next(scratch.glob("*.whl")), "git": f"git+{CHECKOUT.as_uri()}"}
        for kind, source in sources.items():
            pinned = ["--constraint", CHECKOUT / "constraints.txt"]
            subprocess.run([*pip, "install", *pinned, source], check=True)
            check_club(scratch / kind, programs / "cardclub")
            subprocess.run([*pip, "uninstall", "--yes", "cardclub"], check=True)
            print(f"Installed from {kind}: ok", flush=True)


if __name__ == "__main__":
    main()
