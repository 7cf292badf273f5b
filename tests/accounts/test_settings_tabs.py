"""The three tabs, and the pages that the Account tab leads to."""

import re

import pytest

from accounts.models import Member

ACCOUNT = "/settings/account/"


def current_tab(page):
    tabs = re.search(r'class="settings-tabs".*?</nav>', page.text, re.DOTALL)[0]
    assert tabs.count("<a ") == 3
    [current] = re.findall(r'href="([^"]+)" aria-current', tabs)
    return current


@pytest.mark.parametrize(("is_guest", "count"), [(False, 7), (True, 4)])
def test_every_page_that_the_account_tab_offers_opens_under_it(as_asa, is_guest, count):
    Member.objects.update(is_guest=is_guest)
    rows = re.search(r"account-pages.*?</ul>", as_asa.get(ACCOUNT).text, re.DOTALL)[0]
    pages = re.findall(r'href="([^"]+)"', rows)
    assert [current_tab(as_asa.get(page)) for page in pages] == [ACCOUNT] * count


def test_a_chat_apps_page_is_under_notices(as_asa):
    assert current_tab(as_asa.get("/settings/notices/chat/ntfy/")) == "/settings/notices/"
