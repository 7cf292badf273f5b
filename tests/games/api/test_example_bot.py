import re
import subprocess
import sys

from tests.support.club import CHECKOUT, PATIENCE


def test_the_bot_in_the_docs_plays_a_match(club):
    page = (CHECKOUT / "docs/programmers/api.md").read_text()
    (code,) = re.findall("```python\n(.*?)```", page, re.DOTALL)
    member = club.member()
    printed = subprocess.check_output(
        [sys.executable, "-c", code, club.url, member.token],
        env={"no_proxy": "*"},
        text=True,
        timeout=PATIENCE,
    )
    (match,) = club.api(member, "GET", "/me/matches?status=finished")["matches"]
    assert printed == f"Place {match['seats'][0]['place']}\n"
