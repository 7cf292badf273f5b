"""No name that a deleted member has had stays where others see it."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.membership import delete_member
from accounts.models import Member, Notice
from games.tables import invitations
from tests.support.accounts import browser_of
from tests.support.notices import queue, row
from tests.support.tables import table

pytestmark = pytest.mark.django_db


def test_an_invitation_outlives_its_sender_without_their_number(asa, bo):
    cia = Member.objects.create_user("Cia")
    invitations.invite(table(cia, bo, seats=4), bo, "Åsa")
    delete_member(bo)
    assert "Former member invites you" in browser_of(asa).get("/").text


@pytest.mark.parametrize("by_staff", [False, True])
def test_an_earlier_name_goes_from_others_notices(asa, bo, by_staff):
    key = queue(asa, players=["Bo", "Cia"], by="Bo")
    if by_staff:
        staff = browser_of(Member.objects.create_user("Stina", is_staff=True))
        staff.post(f"/admin/accounts/member/{bo.pk}/change/", {"name": "Bosse"})
    else:
        form = {"name": "Bosse", "time_zone": "UTC", "quiet_from": "23", "quiet_until": "8"}
        browser_of(bo).post("/settings/", form)
    assert row(key).params["players"] == ["Bosse", "Cia"]
    delete_member(Member.objects.get(pk=bo.pk))
    assert (row(key).params["players"], row(key).params["by"]) == (["", "Cia"], "")


def test_the_migration_blanks_names_that_nobody_has_any_more(asa, bo):
    key = queue(asa, players=["Bo", "Earlier"], by="Earlier")
    Notice.objects.update(state=Notice.State.SENT)
    import_module("accounts.migrations.0009_mailboxes_and_devices").forget_earlier_names(apps, None)
    assert (row(key).params["players"], row(key).params["by"]) == (["Bo", ""], "")
