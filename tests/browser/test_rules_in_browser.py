import pytest

from games.rules import GAMES
from tests.support.browser import assert_accessible


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_every_rules_page_is_accessible(open_page, size, scheme):
    page = open_page(path="/rules/", size=size, color_scheme=scheme)
    assert_accessible(page)
    for game in GAMES.values():
        page.goto("/rules/")
        page.get_by_role("link", name=f"Learn {game.name} in a minute").click()
        page.get_by_role("heading", name="In one minute").wait_for()
        assert_accessible(page)
