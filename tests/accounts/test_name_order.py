"""Lists of names follow the reader's alphabet."""

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts.models import Member
from accounts.sign_in import keys
from games.lists.members import find_members
from tests.support.accounts import browser_of

ELSEWHERE = ["anna", "Åsa", "Émile", "Örjan", "Zoë"]
IN_SWEDISH = ["anna", "Émile", "Zoë", "Åsa", "Örjan"]

pytestmark = pytest.mark.parametrize(
    ("language", "ordered"),
    [("en", ELSEWHERE), ("sv", IN_SWEDISH), ("nl", ELSEWHERE), ("fr", ELSEWHERE)],
)


@pytest.fixture
def family(db):
    now = timezone.now()
    return [Member.objects.create_user(name, last_seen_at=now) for name in reversed(ELSEWHERE)]


def names(members):
    return [member.name for member in members]


def test_members_are_found_in_order_across_pages(family, language, ordered):
    with translation.override(language):
        assert names([*find_members("")[:2], *find_members("")[2:]]) == ordered


def test_the_lobby_keeps_no_other_readers_order(family, language, ordered):
    reader = browser_of(Member.objects.create_user("Stina"))
    for other in ("en", "sv"):
        reader.get("/", headers={"Accept-Language": other})
    assert (
        names(reader.get("/", headers={"Accept-Language": language}).context["online"]) == ordered
    )


def test_who_is_playing_and_the_sign_in_cards(family, language, ordered):
    cards = [keys.issue(member, keys.Source.STAFF) for member in family]
    staff = browser_of(Member.objects.create_user("Stina", is_staff=True, language=language))
    sheet = staff.get("/admin/accounts/member/links/")
    assert names(key.member for key in sheet.context["keys"]) == ordered
    tablet = Client(headers={"Accept-Language": language})
    for card in cards:
        tablet.post(keys.link_of(card))
    assert names(tablet.get("/accounts/people/").context["here"]) == ordered
