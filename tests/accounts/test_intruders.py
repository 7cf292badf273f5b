"""A new password ends what an intruder has added, and the member is told of each addition."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import staff_log
from accounts.invitations import make_link
from accounts.links import password_link
from accounts.membership import delete_member, restore, suspend
from accounts.models import ChatAddress, Member, PushDevice, SignInAlert
from accounts.notices.devices import add_device
from accounts.sign_in import keys
from accounts.sign_in.link_requests import issue_by_staff
from accounts.sign_in.ways_in import lasting_ways_in
from accounts.tokens import issue_token
from tests.support.accounts import PASSWORD, browser_of, sign_in, signed_in
from tests.support.downloads import text_of

pytestmark = pytest.mark.django_db

CHANGE = "/settings/password/"
NEW = {"password": PASSWORD, "new_password": "x y z 9 8"}
ADDED = [
    "the passkey “Theirs”",
    "the API token “spy”",
    "notices to ntfy",
    "1 invitation link",
    "1 unused sign-in link for somebody else",
]
NEWS = "New on your account"


def device():
    client = Client()
    sign_in(client)
    return client


@pytest.fixture
def intruder(asa, bo):
    Authenticator.objects.create(user=asa, type="webauthn", data={"name": "Theirs"})
    issue_token(asa, "spy")
    ChatAddress.objects.create(member=asa, app="ntfy", url="ntfys://ntfy.example/spy")
    make_link(asa)
    issue_by_staff(bo, asa)
    keys.issue(asa, "device")
    add_device(asa, "https://push.example/spy", "key", "auth")
    return device()


def ways_of(member):
    return [way.label for way in lasting_ways_in(member)]


def reset(member):
    client = Client()
    form = client.get(password_link(Member.objects.get(pk=member.pk))).url
    return client.post(form, {"password1": "x y z 9 8"}, follow=True).text


def change(member):
    return browser_of(member).post(CHANGE, NEW, follow=True).text


@pytest.mark.parametrize("how", ["reset", "change", "command"])
def test_a_new_password_ends_every_other_way_in_and_says_so(intruder, asa, how, capsys):
    assert ways_of(asa) == ADDED
    if how == "command":
        call_command("member", "Åsa", "--password", "x y z 9 8")
    said = {"reset": reset, "change": change}.get(how, lambda _: capsys.readouterr().out)(asa)
    assert [way for way in [*ADDED, "the sign-in on 1 other device"] if way not in said] == []
    assert signed_in(intruder) is None
    assert not (ways_of(asa) or keys.live_keys() or PushDevice.with_lapsed.all())


def test_only_what_is_unticked_is_kept(intruder, asa, as_asa):
    page = as_asa.get(CHANGE)
    shown = [way.key for way in page.context["form"].ways_in]
    assert page.text.count(" checked>") == len(shown) == len(ADDED)
    issue_token(asa, "added meanwhile")
    as_asa.post(CHANGE, NEW | {"shown": shown, "end": shown[1:]})
    assert ways_of(asa) == ADDED[:1]


@pytest.mark.parametrize("end", ["demoted", "command", "suspended", "deleted"])
def test_a_sign_in_link_ends_with_the_trust_in_any_staff_who_saw_it(asa, bo, end):
    issuer, reader, chief = (Member.objects.create_user(n, is_staff=True) for n in "ABC")
    issue_by_staff(asa, chief)
    browser_of(reader).get("/admin/accounts/member/links/")
    issue_by_staff(bo, issuer)
    unseen = issue_by_staff(Member.objects.create_user("Cy"), chief)
    for staff in (issuer, reader):
        if end == "demoted":
            page = f"/admin/accounts/member/{staff.pk}/change/"
            browser_of(chief).post(page, {"name": staff.name})
        elif end == "command":
            call_command("member", staff.name, "--no-staff")
        else:
            (suspend if end == "suspended" else delete_member)(staff)
            restore(staff)
    assert list(keys.live_keys()) == [unseen]


def test_a_member_is_told_of_each_new_way_in_and_the_intruder_cannot_hide_it(asa, bo):
    own = device()
    assert NEWS not in own.get("/").text
    other = device()
    other.post("/settings/tokens/", {"label": "<spy>"})
    assert NEWS not in other.get("/").text
    issue_by_staff(signed_in(own), bo)
    latest = {"latest": SignInAlert.objects.latest("pk").pk}
    other.post("/settings/devices/seen/", latest)
    page = own.get("/rules/").text
    for words in ("A sign-in on A browser", "API token “&lt;spy&gt;”", "made by the staff"):
        assert words in page
    assert "<spy>" in text_of(own.post("/settings/data/"))

    other.post("/settings/tokens/", {"label": "after the page was shown"})
    assert own.post("/settings/devices/seen/", latest | {"next": "/rules/"}).url == "/rules/"
    page = own.get("/").text
    assert ("after the page was shown" in page, "spy" in page) == (True, False)
    delete_member(asa)
    assert not SignInAlert.objects.exists()


def test_a_device_that_signs_in_later_is_told_only_what_still_matters(asa):
    for _ in range(2):
        device().post("/accounts/logout/")
    assert NEWS not in device().get("/").text
    assert NEWS in device().get("/").text
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        assert NEWS not in device().get("/").text


def test_an_upgrade_ends_the_links_of_former_staff_and_ties_the_others_to_the_staff(asa, bo):
    chief, former = (
        Member.objects.create_user("Chief", is_staff=True),
        Member.objects.create_user("Ex"),
    )
    for member, issuer in ((asa, chief), (bo, former)):
        keys.issue(member, "staff")
        staff_log.record(issuer, member, "Issued a sign-in link.")
    migration = import_module("accounts.migrations.0013_who_knows_each_link")
    migration.note_who_knows_each_link(apps, None)
    assert list(keys.live_keys().values_list("member", "known_to")) == [(asa.pk, chief.pk)]
