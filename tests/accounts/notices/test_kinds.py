"""A kind that another app declares, with nothing else changed."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils.translation import gettext_lazy

from accounts.notices.kinds import KINDS, Words, notice_kind, wants
from accounts.notices.unsubscribe import unsubscribe_url
from tests.support.notices import new_member, queue, send

PAGE = "/settings/notices/"


@pytest.fixture
def declare():
    def declare(**more):
        @notice_kind("parcel", gettext_lazy("A parcel comes"), **more)
        def _parcel(notice):
            return Words(f"A parcel of {notice.params['kilos']} kg", ["Fetch it."], "See it")

    yield declare
    del KINDS["parcel"]


def test_it_is_sent_by_each_channel_and_can_be_muted(anna, declare, client, mail_server, phone):
    declare()
    queue(anna, "parcel", kilos=2)
    send()
    assert mail_server.subjects() == phone.titles() == ["A parcel of 2 kg"]

    client.force_login(anna)
    assert "A parcel comes" in client.get(PAGE).text
    client.post(PAGE, {"mail:your_turn": "on", "push:parcel": "on"})
    queue(anna, "parcel", match=2, kilos=3)
    send()
    assert (len(mail_server.messages), len(phone.pushes)) == (1, 2)


def test_a_kind_for_staff_is_neither_offered_nor_sent_to_others(anna, declare, client, mail_server):
    declare(staff_only=True)
    boss = new_member("Boss", is_staff=True)
    for member in (anna, boss):
        queue(member, "parcel", kilos=2)
        client.force_login(member)
        assert ("A parcel comes" in client.get(PAGE).text) == member.is_staff
    send()
    assert [mail["To"] for mail in mail_server.messages] == [boss.email]


def test_who_stopped_all_mail_gets_none_of_a_later_kind(anna, declare, client, mail_server):
    client.post(unsubscribe_url(anna, "your_turn"), {"List-Unsubscribe": "One-Click"})
    declare()
    queue(anna, "parcel", kilos=2)
    send()
    assert not mail_server.messages


def test_a_name_is_declared_once(declare):
    declare()
    with pytest.raises(ValueError, match="declared twice"):
        declare()


def test_the_upgrade_keeps_later_kinds_from_those_who_had_stopped_all_mail(db):
    upgrade = import_module("accounts.migrations.0004_host_faults")
    every = [f"mail:{kind}" for kind in upgrade.RELEASED_KINDS]
    gone, choosy = (
        new_member("Gone", muted_notices=every),
        new_member("Choosy", muted_notices=every[1:]),
    )
    upgrade.keep_unsubscribed(apps, None)
    for member in (gone, choosy):
        member.refresh_from_db()
        assert wants(member, "mail", "parcel") == (member is choosy)
        assert wants(member, "push", "parcel")
