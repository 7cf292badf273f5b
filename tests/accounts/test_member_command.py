from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command

from accounts.models import Member
from accounts.tokens import find_token
from tests.support.accounts import PASSWORD, link_in, sign_in, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]


def member(*arguments):
    printed = StringIO()
    call_command("member", *arguments, stdout=printed)
    return printed.getvalue()


def test_a_new_member_gets_a_link_to_choose_a_password_and_the_token_last(client):
    printed = member("Åsa", "--email", " Asa@Example.org", "--staff", "--token")
    client.post(client.get(link_in(printed)).url, {"password1": PASSWORD})
    asa = signed_in(client)
    assert (asa.name, asa.email, asa.is_staff) == ("Åsa", "asa@example.org", True)
    assert find_token(printed.splitlines()[-1]).member == asa


def test_an_update_keeps_what_it_does_not_name(asa, client):
    member("ÅSA", "--email", asa.email, "--staff")
    assert "/accounts/login/" in member("åsa", "--email", "new@example.org")
    sign_in(client, "new@example.org")
    assert (signed_in(client).name, signed_in(client).is_staff) == ("Åsa", True)
    assert EmailAddress.objects.get().verified
    member("Åsa", "--email", "new@example.org", "--no-staff")
    assert not Member.objects.get().is_staff


def test_a_password_is_given_or_read_from_standard_input(monkeypatch):
    member("Åsa", "--email", "asa@example.org", "--password", PASSWORD)
    assert Member.objects.get().check_password(PASSWORD)
    monkeypatch.setattr("sys.stdin", StringIO("another secret\r\n"))
    member("Åsa", "--email", "asa@example.org", "--password")
    assert Member.objects.get().check_password("another secret")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Bo", "--email", "asa@example.org"], "belongs to Åsa"),
        (["Bo", "--email", "bo"], "Write an email address"),
        (["Bo", "--email", "bo@ex\udcffample.org"], "Write an email address"),
        (["B\udcffo", "--email", "bo@example.org"], "DCFF"),
        (["Bo", "--email", "bo@example.org", "--password", "k7!x"], "too short"),
        (["Bo", "--email", "bo@example.org", "--password", "long enough\udcff"], "be typed"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(asa, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        member(*arguments)
    assert Member.objects.count() == 1


def test_a_member_needs_no_address_and_keeps_the_one_they_have(asa):
    for name in ("Child", "Åsa"):
        member(name, "--password", "a new secret")
    assert dict(Member.objects.values_list("name", "email")) == {"Child": "", "Åsa": asa.email}
    assert Member.objects.get(name="Child").check_password("a new secret")
