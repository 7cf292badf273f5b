import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.membership import restore, suspend
from accounts.models import Member
from accounts.tasks import send_mail
from tests.support.accounts import PASSWORD, errors, link_in, sign_in, signed_in

pytestmark = pytest.mark.django_db


def test_a_wrong_password_and_an_unknown_address_look_the_same(client, asa):
    wrong = errors(sign_in(client, password="two of a kind"))
    assert wrong == errors(sign_in(client, "nobody@example.org"))
    assert wrong == {"__all__": "The address or the password is wrong."}


def test_guessing_locks_one_account_and_not_the_household(client, asa, bo):
    for guess in range(10):
        sign_in(client, password=f"guess {guess}")
    assert "Too many wrong passwords" in errors(sign_in(client))["__all__"]
    sign_in(client, bo.email)
    assert signed_in(client) == bo


def test_too_many_sign_ins_get_a_page_that_says_so(asa, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login": "1/h/ip"}
    sign_in(Client())
    response = sign_in(Client())
    assert response.status_code == 429
    assert "too many sign-ins" in response.text


@pytest.mark.parametrize(
    "onward", ["https://example.org/", "//example.org/", "word", "http://[/", "/" + "a" * 9000]
)
def test_next_leads_only_to_the_club(client, asa, onward):
    assert sign_in(client, next=onward).url == "/"
    assert client.post("/accounts/logout/", {"next": onward}).url == "/"


def test_signing_out_takes_a_post(as_asa, asa):
    as_asa.get("/accounts/logout/")
    assert signed_in(as_asa) == asa
    as_asa.post("/accounts/logout/")
    assert signed_in(as_asa) is None


def test_a_suspended_member_is_signed_out_and_told_why(as_asa, asa):
    suspend(asa)
    assert signed_in(as_asa) is None
    assert "This account is suspended" in as_asa.get(sign_in(as_asa).url).text
    assert signed_in(as_asa) is None


def test_a_reset_link_works_once_signs_in_and_leads_on(
    client, asa, as_asa, mailoutbox, with_mail_unsent
):
    asked = client.post("/accounts/password/reset/", {"email": " ASA@example.org", "next": "/x/"})
    assert asked.url.startswith("/accounts/password/reset/done/")
    send_mail()
    link = link_in(mailoutbox[0].body)
    assert client.post(client.get(link).url, {"password1": "a new secret"}).url == "/x/"
    assert signed_in(client) == asa
    assert signed_in(client).check_password("a new secret")
    assert signed_in(as_asa) is None
    assert "no longer in use" in Client().get(link).text


def test_no_reset_link_goes_to_a_stranger(client, asa, mailoutbox, with_mail_unsent):
    EmailAddress.objects.create(user=asa, email="mistyped@example.org")
    for address in ("mistyped@example.org", "nobody@example.org"):
        response = client.post("/accounts/password/reset/", {"email": address})
        assert response.url == "/accounts/password/reset/done/"
    send_mail()
    assert mailoutbox == []


def test_a_club_without_mail_writes_none_and_says_how_its_staff_get_in(client, asa):
    page = client.post("/accounts/password/reset/", {"email": asa.email}, follow=True)
    assert not asa.notices.exists()
    assert "Now ask the staff" in page.text and "cardclub member" in page.text


@pytest.mark.parametrize("key", ["1-x", "zzzzzzzzzzzzzzzzzzzzzzzzzz-x", "1-%00", "1-set-password"])
def test_a_mangled_reset_link_explains_itself(client, asa, key):
    assert "no longer in use" in client.get(f"/accounts/password/reset/key/{key}/").text


@pytest.mark.parametrize("name", ["Åsa", " åSA\u200b", "A\u030asa"])
def test_a_name_signs_in_however_it_is_typed(client, asa, name):
    sign_in(client, name)
    assert signed_in(client) == asa


def test_a_wrong_password_and_an_unknown_name_look_the_same(client, asa):
    wrong = errors(sign_in(client, "Åsa", "two of a kind"))
    assert wrong == errors(sign_in(client, "Nobody"))
    assert wrong == {"__all__": "The name or the password is wrong."}


def test_a_member_with_no_address_signs_in_where_addresses_are_confirmed(with_mail, client):
    child = Member.objects.create_user("Child", password=PASSWORD)
    sign_in(client, "Child")
    assert signed_in(client) == child


def test_a_stranger_who_guesses_by_name_locks_out_only_themselves(client, asa):
    sign_in(client, "Åsa")
    client.post("/accounts/logout/")
    for guess in range(10):
        sign_in(Client(), ["åsa", "ÅSA"][guess % 2], f"guess {guess}")
    assert "Too many wrong passwords" in errors(sign_in(Client(), "Åsa"))["__all__"]
    elsewhere, by_address = Client(REMOTE_ADDR="192.0.2.7"), Client()
    sign_in(client, "Åsa")
    sign_in(elsewhere, "Åsa")
    sign_in(by_address)
    assert signed_in(client) == signed_in(elsewhere) == signed_in(by_address) == asa


def test_a_new_password_lifts_a_lock_out(client, asa, mailoutbox, with_mail_unsent):
    for guess in range(10):
        sign_in(client, password=f"guess {guess}")
    client.post("/accounts/password/reset/", {"email": asa.email})
    send_mail()
    client.post(client.get(link_in(mailoutbox[0].body)).url, {"password1": "a new secret"})
    assert sign_in(Client(), password="a new secret").url == "/"


def test_a_session_from_before_a_suspension_stays_dead(as_asa, asa, client):
    suspend(asa)
    restore(asa)
    assert signed_in(as_asa) is None
    sign_in(client)
    restore(asa)
    assert signed_in(client) == asa
