"""SQL and rows are kept between requests. What they show must never be."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.blocks import block
from accounts.club import change_settings
from accounts.membership import delete_member
from accounts.models import Member
from games.lists.members import online_members
from games.lobby.lists import for_visitors
from tests.support.matches import started_match
from tests.support.results import finished_match
from tests.support.tables import member, signed_in

pytestmark = pytest.mark.django_db
PATHS = ("/", "/history/", "/members/Piet/")


@pytest.fixture
def people():
    asa, piet = member("Åsa"), member("Piet")
    finished_match("stress", [asa, piet])
    started_match("stop-the-bus", [asa, piet])
    return asa, piet


def test_a_new_name_and_a_deletion_show_at_once(people):
    client = signed_in(member("Nils"))
    assert all("Åsa" in client.get(path).text for path in PATHS)
    Member.objects.filter(name="Åsa").update(name="Greta")
    for path in PATHS:
        page = client.get(path).text
        assert "Greta" in page
        assert "Åsa" not in page
    delete_member(Member.objects.get(name="Greta"))
    assert not any("Greta" in client.get(path).text for path in PATHS)


def test_a_block_shows_at_once_and_only_to_the_two(people):
    nils = member("Nils")
    client, other = signed_in(nils), signed_in(member("Hugo"))
    assert client.get("/").context["watch"]
    block(people[0], nils)
    assert not client.get("/").context["watch"]
    assert other.get("/").context["watch"]
    assert "Nils" not in other.get("/history/").text


def test_closing_the_club_empties_a_visitor_s_lists(people):
    assert for_visitors()[1]
    change_settings(closed=True)
    assert not for_visitors()[1]


def test_a_compiled_query_asks_the_time_anew():
    here = member("Here", last_seen_at=timezone.now())
    assert online_members(5, "en") == [here]
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert online_members(5, "en") == []
