"""The real worker and beat, a real mail server, and nobody connected."""

import time

import pytest

from tests.support.club import wait_until
from tests.support.mail_server import MailServer


@pytest.mark.drill
def test_turns_are_mailed_and_missed_and_a_stop_across_a_deadline_costs_nothing(make_club):
    with MailServer() as mail:
        club = make_club({"EMAIL_URL": mail.url, "CARDCLUB_SHORTEST_TURN": "1"})
        members = [club.member(), club.member()]
        table = {"game": "stop-the-bus", "seats": 2, "pace": "correspondence", "turn_seconds": 16}
        path = "/matches/" + club.api(members[0], "POST", "/matches", table)["id"]
        match = club.api(members[1], "POST", f"{path}/join")
        late = members[match["wait"]["seats"][0]]
        mail.wait_for(late.email, "Your turn")

        club.stop()
        stopped_at, due = time.time(), match["clocks"][0]["due"] / 1000
        time.sleep(max(11, due + 1 - stopped_at))
        club.start()

        def after_the_outage():
            now = club.api(late, "GET", path)
            return now["revision"] > match["revision"] and now

        resumed = wait_until(after_the_outage)
        assert resumed["step"] == 0
        assert resumed["clocks"][0]["due"] / 1000 >= due + 11

        mail.wait_for(late.email, "You missed a turn")
        assert [subject for subject in mail.subjects(late.email) if "started" not in subject] == [
            "Your turn in Stop the Bus",
            "Your time is running out in Stop the Bus",
            "You missed a turn in Stop the Bus",
        ]
