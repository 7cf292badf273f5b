import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Member
from tests.support.tables import member, queries_of, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def reader():
    return signed_in(member("Zoë"))


def names(client, **query):
    return [each.name for each in client.get("/members/", query).context["page"]]


def test_those_online_come_first_and_then_all_by_name(reader):
    for name in ("Piet", "Émile", "bo"):
        member(name)
    assert names(reader) == ["Zoë", "bo", "Émile", "Piet"]


def test_only_current_members_are_listed(reader):
    member("Suspended", is_active=False)
    member("Deleted", deleted_at=timezone.now())
    Member.objects.create(name="Unconfirmed", email="unconfirmed@example.org")
    assert names(reader) == ["Zoë"]


@pytest.mark.parametrize("typed", ["Åsa", " åS ", "asa", "A\u030asa", "sa l"])
def test_a_name_is_found_however_it_is_typed(reader, typed):
    member("Åsa Lind")
    assert names(reader, q=typed) == ["Åsa Lind"]


@pytest.mark.parametrize("typed", ["\0", "%", "％", "_", "\\", "x" * 5000])
def test_odd_searches_find_nobody(reader, typed):
    assert names(reader, q=typed) == []


def test_a_blocked_member_cannot_be_invited(reader):
    member("Piet")
    block(member("Rude"), Member.objects.get(name="Zoë"))
    page = reader.get("/members/").text
    assert "?invite=Piet" in page
    assert page.count("?invite=") == 1


def test_the_list_is_paged_with_a_fixed_number_of_queries(reader):
    before = queries_of(reader, "/members/")
    for number in range(30):
        member(f"Player {number:02}")
    assert queries_of(reader, "/members/") == before
    assert names(reader, page=2) == ["Player 29"]


def test_visitors_are_sent_to_sign_in(client):
    assert client.get("/members/").url == "/accounts/login/?next=/members/"
