"""One mailbox is one member, and what the migration does with what older versions stored."""

from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.mail.message import sanitize_address
from django.test import Client

from accounts.addresses import tidy_address
from accounts.models import Member
from accounts.sign_in.sessions import devices_of
from tests.support.accounts import PASSWORD, errors, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db

READABLE, PLAIN = "goran@smörgås.example", "goran@xn--smrgs-pra0j.example"
migration = import_module("accounts.migrations.0009_mailboxes_and_devices")


def stored_as_typed(name, address, password=PASSWORD):
    member = Member.objects.create_user(name, "old@example.org", password)
    Member.objects.filter(pk=member.pk).update(email=address)
    EmailAddress.objects.filter(user=member).update(email=address)
    return member


@pytest.mark.parametrize("first", [READABLE, PLAIN])
@pytest.mark.parametrize("second", [READABLE, PLAIN.upper(), "goran@smo\u0308rga\u030as.example"])
def test_every_spelling_is_the_same_member(client, first, second):
    sign_up(Client(), "Göran", first)
    assert errors(sign_up(client, "Twin", second)) == {"email": "Another account has this address."}
    sign_in(client, second)
    assert signed_in(client).email == READABLE


def test_mail_goes_to_the_domain_that_was_meant():
    assert sanitize_address(tidy_address(READABLE), "utf-8") == PLAIN
    assert sanitize_address(tidy_address("a@straße.de"), "utf-8") == "a@xn--strae-oqa.de"


def test_the_migration_respells_an_address(client):
    member = stored_as_typed("Göran", PLAIN)
    migration.spell_each_mailbox_one_way(apps, None)
    assert Member.objects.get().email == EmailAddress.objects.get().email == READABLE
    sign_in(client, PLAIN)
    assert signed_in(client) == member


def test_two_members_with_one_mailbox_both_keep_their_way_in(with_mail, mailoutbox):
    members = {"one secret": PLAIN, "two secrets": READABLE}
    for password, address in members.items():
        stored_as_typed(password, address, password)
    migration.spell_each_mailbox_one_way(apps, None)
    for password in members:
        for address in (PLAIN, READABLE):
            client = Client()
            sign_in(client, address, password)
            assert signed_in(client).name == password
    Client().post("/accounts/password/reset/", {"email": PLAIN})
    assert len(mailoutbox) == 2


def test_the_migration_lists_older_sessions_as_devices(as_asa, asa):
    asa.usersession_set.all().delete()
    migration.list_sessions_as_devices(apps, None)
    assert [device.session_key for device in devices_of(asa)] == [as_asa.session.session_key]
