import unicodedata

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from accounts.forms.entrance import SignupForm
from accounts.models import Member
from tests.support.accounts import errors, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db

SPELLINGS = ["åsa", "ÅSA", unicodedata.normalize("NFD", "Åsa"), "  Åsa ", "\u212bsa"]


def test_without_mail_signing_up_signs_in_and_leads_on(client, mailoutbox):
    response = sign_up(client, next="/matches/7/?key=abc")
    assert response.url == "/matches/7/?key=abc"
    assert signed_in(client).name == "Åsa"
    assert mailoutbox == []


@pytest.mark.parametrize("name", ["Zoë O’Brien", "Ĳsbrand", "René-2", "Bjørn"])
def test_names_may_have_the_letters_of_the_clubs_languages(client, name):
    sign_up(client, name)
    assert signed_in(client).name == name.replace("’", "'")


def test_every_spelling_of_a_name_is_that_name(client, asa):
    for name in SPELLINGS:
        assert errors(sign_up(client, name, "b@example.org")) == {
            "username": "That name is taken. Pick another."
        }


def test_the_database_refuses_a_second_spelling(asa):
    for name in SPELLINGS[:3]:
        with pytest.raises(IntegrityError), transaction.atomic():
            Member.objects.create(name=name, email="b@example.org")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("name", "\u0410sa", "U+0410"),
        ("name", "A\u200bsa", "U+200B"),
        ("name", "A\0sa", "U+0000"),
        ("name", "<b>", "U+003C"),
        ("name", "a" * 31, "at most 30"),
        ("name", "123", "must contain a letter"),
        ("name", "sharp-BOT 2", "keeps that name"),
        ("email", "asa", "Write an email address"),
        ("email", "a\0@example.org", "Write an email address"),
        ("email", "a" * 250 + "@example.org", "Write an email address"),
        ("password1", "k7!x", "too short"),
        ("password1", "password", "too common"),
    ],
)
def test_a_refusal_names_its_cause(client, field, value, cause):
    [message] = errors(sign_up(client, **{field: value})).values()
    assert cause in message
    assert not Member.objects.exists()


def test_spaces_and_capitals_in_an_address_do_no_harm(client):
    sign_up(client, email=" Asa @Example.ORG\u200b ")
    assert signed_in(client).email == "asa@example.org"
    other = Client()
    sign_in(other, "ASA@example. org ")
    assert signed_in(other) == signed_in(client)


def test_without_mail_a_taken_address_is_refused(client, asa):
    assert errors(sign_up(client, "Bo")) == {"email": "Another account has this address."}


def test_losing_a_race_for_a_name_is_an_ordinary_refusal(client, monkeypatch):
    save = SignupForm.try_save

    def after_a_rival(form, request):
        Member.objects.create_user("åsa", "rival@example.org")
        return save(form, request)

    monkeypatch.setattr(SignupForm, "try_save", after_a_rival)
    assert "taken" in errors(sign_up(client))["username"]


@pytest.mark.parametrize(
    ("sent", "kept"), [("Europe/Stockholm", "Europe/Stockholm"), ("../x", None), ("", None)]
)
def test_the_browsers_time_zone_is_kept_if_it_is_one(client, sent, kept):
    sign_up(client, time_zone=sent)
    member = signed_in(client)
    assert (member.time_zone, member.time_zone_known) == (kept or "UTC", bool(kept))


def test_only_a_picked_language_is_kept_as_a_choice():
    following, picking = Client(headers={"Accept-Language": "nl"}), Client()
    picking.post("/language/", {"language": "sv"})
    sign_up(following)
    sign_up(picking, "Bo", "bo@example.org")
    assert (signed_in(following).language, signed_in(following).mail_language) == ("", "nl")
    assert signed_in(picking).language == "sv"


def test_past_the_limit_comes_a_page_that_says_so(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/h/ip"}
    sign_up(Client())
    response = sign_up(Client(), "Bo", "bo@example.org")
    assert response.status_code == 429
    assert "Try again in an hour" in response.text
    assert Member.objects.count() == 1


def test_a_party_on_one_address_can_all_sign_up():
    for number in range(25):
        sign_up(Client(), f"Guest {number}", f"guest{number}@example.org")
    assert Member.objects.count() == 25
