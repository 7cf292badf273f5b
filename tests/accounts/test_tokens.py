import pytest

from accounts.models import ApiToken
from accounts.tokens import MOST_TOKENS, find_token, issue_token
from tests.support.accounts import errors

pytestmark = pytest.mark.django_db

PAGE = "/settings/tokens/"


def test_a_token_is_shown_once_and_stored_hashed(as_asa, asa):
    response = as_asa.post(PAGE, {"label": "<b>my bot</b>"})
    secret = response.context["secret"]
    assert secret in response.text
    assert 'href="/api/v1/docs"' in response.text
    assert "no-store" in response["Cache-Control"]
    assert find_token(secret).member == asa
    assert secret not in str(ApiToken.objects.values().get())
    later = as_asa.get(PAGE).text
    assert secret not in later
    assert "&lt;b&gt;my bot" in later


def test_a_member_revokes_only_their_own(as_asa, asa, bo):
    mine, theirs = issue_token(asa, "mine"), issue_token(bo, "theirs")
    for pk in [*ApiToken.objects.values_list("pk", flat=True), "9" * 5000, "²", "\0"]:
        assert as_asa.post(PAGE, {"revoke": pk}).status_code == 302
    assert find_token(mine) is None
    assert find_token(theirs).member == bo


def test_tokens_are_limited(as_asa, asa):
    for _ in range(MOST_TOKENS):
        issue_token(asa, "bot")
    assert "Revoke one first" in errors(as_asa.post(PAGE, {"label": "more"}))["__all__"]
    assert asa.api_tokens.count() == MOST_TOKENS


def test_a_reload_makes_no_second_token(as_asa, asa):
    def fresh_form():
        return {"label": "bot", "csrfmiddlewaretoken": str(as_asa.get(PAGE).context["csrf_token"])}

    form = fresh_form()
    secret = as_asa.post(PAGE, form).context["secret"]
    assert secret in as_asa.post(PAGE, form).text
    assert asa.api_tokens.count() == 1
    as_asa.post(PAGE, fresh_form())
    assert asa.api_tokens.count() == 2
