"""Staff add people, hand out sign-in links and correct addresses."""

import pytest
from django.test import Client

from accounts.models import LinkRequest, Member
from accounts.sign_in import keys
from tests.support.accounts import browser_of, errors, sign_in, signed_in

pytestmark = pytest.mark.django_db

ADD, SHEET = "/admin/accounts/member/add/", "/admin/accounts/member/links/"


@pytest.fixture
def staff(db):
    return browser_of(Member.objects.create_user("Stina", is_staff=True))


def add(staff, *people):
    names, addresses = zip(*people, strict=True)
    return staff.post(ADD, {"add": "", "name": names, "address": addresses}, follow=True)


def open_link(key):
    client = Client()
    client.post(keys.link_of(key))
    return client


def test_nobody_is_made_until_the_staff_have_seen_the_list(staff):
    page = staff.post(ADD, {"people": "Name\tEmail\nCia\tcia@example.org\nDan\t"})
    rows = [(row.name, row.address) for row in page.context["rows"]]
    assert rows == [("Cia", "cia@example.org"), ("Dan", "")]
    assert Member.objects.count() == 1
    sheet = add(staff, *rows, ("", ""))
    # Showing the sheet again must not spoil what was printed.
    assert list(staff.get(SHEET).context["keys"]) == list(sheet.context["keys"])
    assert [signed_in(open_link(key)).name for key in sheet.context["keys"]] == ["Cia", "Dan"]
    assert not staff.get(SHEET).context["keys"]


def test_a_member_who_is_in_the_list_gets_no_link(staff, asa, bo):
    page = add(staff, ("ÅSA", ""), ("Bosse", "bo@example.org"), ("Cia", ""))
    assert [key.member.name for key in keys.live_keys()] == ["Cia"]
    assert "members already: ÅSA, Bosse" in page.text


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (("CIA", ""), "name is in the list twice"),
        (("Dan", "c@xn--smrgs-pra0j.example"), "address is in the list twice"),
        (("Dan", "dan"), "Write an email address"),
        (("<b>", ""), "cannot contain"),
        (("", "dan@example.org"), "must contain a letter"),
    ],
)
def test_one_bad_row_adds_nobody_and_loses_nothing(staff, second, cause):
    rows = add(staff, ("Cia", "c@smörgås.example"), second).context["rows"]
    assert (rows[0].error, rows[1].name) == ("", second[0])
    assert cause in rows[1].error
    assert Member.objects.count() == 1


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [("12\n--", "No name"), ("\n".join(f"Kid {n}" for n in range(201)), "at most 200")],
    ids=["nobody", "too many"],
)
def test_a_list_that_cannot_be_used_is_given_back(staff, pasted, cause):
    page = staff.post(ADD, {"people": pasted})
    assert cause in page.context["error"]
    assert pasted in page.text


def test_a_request_shows_in_the_staffs_lobby_alone_until_it_is_answered(staff, as_asa):
    child = Member.objects.create_user("Child")
    issue = f"/admin/accounts/member/{child.pk}/link/"
    Client().post("/accounts/login/code/", {"email": "child"})
    assert issue in staff.get("/").text
    assert issue not in as_asa.get("/").text
    as_asa.post(issue)
    assert not keys.live_keys().exists()
    [key] = staff.post(issue, follow=True).context["keys"]
    assert issue not in staff.get("/").text
    assert "a link from the staff" in open_link(key).get("/settings/devices/").text


def test_a_request_can_be_dismissed_and_a_link_revoked(staff, asa):
    issue = f"/admin/accounts/member/{asa.pk}/link/"
    Client().post("/accounts/login/code/", {"email": "Åsa"})
    staff.post(issue, {"dismiss": ""})
    assert not LinkRequest.objects.exists()
    assert not keys.live_keys().exists()
    [key] = staff.post(issue, follow=True).context["keys"]
    staff.post(SHEET, {"revoke": key.pk})
    assert signed_in(open_link(key)) is None


def test_the_sheet_never_shows_a_members_own_codes(staff, asa):
    keys.issue(asa, "device")
    keys.issue(asa, "mail")
    assert not staff.get(SHEET, {"members": asa.pk}).context["keys"]


def test_a_member_hears_of_what_the_staff_do(with_mail, staff, as_asa, asa, bo, client, mailoutbox):
    staff.post(f"/admin/accounts/member/{asa.pk}/link/")
    page = f"/admin/accounts/member/{asa.pk}/address/"
    assert "member Bo" in errors(staff.post(page, {"email": bo.email}))["email"]
    staff.post(page, {"email": " New@example.org"})
    assert [(mail.to, mail.subject.partition(" ·")[0]) for mail in mailoutbox] == [
        (["asa@example.org"], "The staff made a sign-in link for you"),
        (["asa@example.org"], "Your address was changed"),
    ]
    sign_in(client, "new@example.org")
    assert signed_in(client) == asa
    staff.post(page, {"email": ""})
    assert (signed_in(client).email, asa.emailaddress_set.count()) == ("", 0)
