"""Staff add people, hand out sign-in links and correct addresses."""

import re
from html import unescape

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
    form = {"people": "Somebody\n" * len(people), "name": names, "address": addresses}
    return tap(staff, staff.post(ADD, form), add="")


def tap(staff, page, **changes):
    """Sends the check page's form, as a browser would."""
    hidden = re.findall(
        r'type="hidden" name="(people|outcome|shown_by)" value="([^"]*)"', page.text
    )
    rows = page.context["rows"]
    form = {field: unescape(value) for field, value in hidden}
    form |= {"name": [row.name for row in rows], "address": [row.address for row in rows]}
    return staff.post(ADD, form | changes, follow=True)


def names_on(page):
    return [row.name for row in page.context["rows"]]


def added():
    return {key.member.name: key.member.email for key in keys.live_keys()}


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
    page = add(staff, ("ÅSA", ""), ("Bo", "bo@example.org"), ("Cia", ""))
    assert [key.member.name for key in keys.live_keys()] == ["Cia"]
    assert "members already: ÅSA, Bo" in page.text


def test_a_child_with_a_parents_address_is_added_without_it(staff, bo):
    tove = "tove@smörgås.example"
    page = add(staff, ("My", "tove@xn--smrgs-pra0j.example"), ("Tove", tove), ("Pim", bo.email))
    assert added() == {"My": "", "Tove": tove, "Pim": ""}
    assert "as somebody else has it: My, Pim" in page.text
    assert "members already" not in page.text


def test_a_repeated_name_is_counted_and_marked_until_it_is_told_apart(staff):
    page = staff.post(ADD, {"people": "Ida\nNils\nIDA", "add": ""})
    assert "The list has 3 people" in page.text
    assert "surname" not in page.context["rows"][0].error
    assert ["more than once" in row.error for row in page.context["rows"]] == [True, False, True]
    assert Member.objects.count() == 1
    assert len(add(staff, ("Ida", ""), ("Nils", ""), ("Ida B", "")).context["keys"]) == 3


def test_a_change_of_columns_keeps_corrections_and_is_shown_before_anybody_is_added(staff):
    form = {
        "people": "Ek\tCia\nAlm\tDan\nAsk\tEva",
        "shown_role": ["name", "surname"],
        "role": ["surname", "name"],
        "name": ["Ek Cia", "Danne", ""],
        "address": ["cia@example.org", "", ""],
        "add": "",
    }
    page = staff.post(ADD, form)
    assert (names_on(page), added()) == (["Cia Ek", "Danne", ""], {})
    tap(staff, page, shown_role=form["role"], role=form["role"], add="")
    assert added() == {"Cia Ek": "cia@example.org", "Danne": ""}


def test_one_tap_says_whether_a_line_is_one_person_or_several(staff):
    page = staff.post(ADD, {"people": "Mormor, Morfar, Olle\nStina B, Pelle"})
    assert names_on(page) == ["Mormor", "Morfar", "Olle", "Stina B", "Pelle"]
    assert names_on(tap(staff, page, read_by="row")) == ["Mormor Morfar", "Stina B Pelle"]
    page = staff.post(ADD, {"people": "Ida, Nils\nMy, Pim"})
    assert names_on(page) == ["Ida Nils", "My Pim"]
    tap(staff, tap(staff, page, read_by="cell"), add="")
    assert added().keys() == {"Ida", "Nils", "My", "Pim"}


def test_a_correction_that_moves_an_address_is_shown_before_anybody_is_added(staff):
    home = "familjen@example.org"
    page = staff.post(ADD, {"people": f"Moa Ek (mamma), {home}\nTim Ek, {home}"})
    page = tap(staff, page, name=["Moa Ek", "Tim Ek"], add="")
    assert "The list has changed" in page.text
    assert "as Moa Ek has this one" in page.text
    assert not added()
    tap(staff, page, add="")
    assert added() == {"Moa Ek": home, "Tim Ek": ""}


@pytest.mark.parametrize("second", ["Stina", "Nils"], ids=["by an edit", "by a sign-up"])
def test_a_name_that_turns_out_to_be_taken_is_shown_before_anybody_is_added(staff, second):
    page = staff.post(ADD, {"people": "Ida\nNils"})
    Member.objects.create_user("Nils" if second == "Nils" else "Pim")
    page = tap(staff, page, name=["Ida", second], add="")
    assert "Left out: a member has this name" in page.text
    assert not added()


def test_names_made_from_addresses_are_marked_and_can_be_emptied(staff):
    ida, my = "ida@example.org", "my@example.org"
    page = staff.post(ADD, {"people": f"Ida Berg\n{ida}\nMy Ek\n{my}"})
    assert page.text.count("made from the address") == 2
    page = tap(staff, page, name=["Ida Berg", "", "My Ek", ""], address=[ida, ida, my, my], add="")
    assert "made from the address" not in page.text
    assert page.text.count("Left out: this row has no name") == 2
    assert "The list has 2 people" in page.text
    tap(staff, page, add="")
    assert added() == {"Ida Berg": ida, "My Ek": my}


def test_a_phone_number_in_a_name_is_marked(staff):
    page = staff.post(ADD, {"people": "Gun Ek 070-123 45 67\nIda Ek"})
    assert page.text.count("will see the digits") == 1


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (("Dan", "dan"), "Write an email address"),
        (("<b>", ""), "cannot contain"),
        (("-", "dan@example.org"), "must contain a letter"),
    ],
)
def test_one_bad_row_adds_nobody_and_loses_nothing(staff, second, cause):
    rows = add(staff, ("Cia", "c@smörgås.example"), second).context["rows"]
    assert (rows[0].error, rows[1].name) == ("", second[0])
    assert cause in rows[1].error
    assert Member.objects.count() == 1


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("12\n--", "No name"),
        ("\n".join(f"Kid {n}" for n in range(201)), "at most 200"),
        ("a\t" * 101, "at most 100 columns"),
        ("å" * 30_000, "too much text"),
    ],
    ids=["nobody", "too many", "too wide", "too long"],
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


def languages_on(sheet):
    return {key.member.name: key.card_language for key in sheet.context["keys"]}


def test_cards_are_printed_in_the_languages_that_staff_choose(staff):
    Member.objects.filter(name="Stina").update(language="sv")
    other = keys.issue(Member.objects.create_user("Mamie", language="fr"), keys.Source.STAFF)
    sheet = add(staff, ("Cia", ""), ("Dan", ""))
    address, dan = sheet.redirect_chain[-1][0], sheet.context["keys"][1]
    assert languages_on(sheet) == {"Cia": "sv", "Dan": "sv"}
    staff.post(address, {"language": "nl"})
    staff.post(address, {"language": "en", "card": dan.pk})
    sheet = staff.post(SHEET, {"language": "xx", "card": other.pk}, follow=True)
    assert "Välj ett av alternativen." in sheet.text
    assert languages_on(sheet) == {"Cia": "nl", "Dan": "en", "Mamie": "fr"}
    for words in ("Werkt één keer", "Works once", "Fonctionne une fois"):
        assert sheet.text.count(words) == 1
    assert sheet.text.count(">Återkalla<") == 3
    sheet = staff.post(SHEET, {"language": ""}, follow=True)
    assert languages_on(sheet) == {"Cia": "sv", "Dan": "sv", "Mamie": "fr"}


@pytest.mark.parametrize(
    ("own", "chosen", "kept", "shown"),
    [("", "nl", "nl", "nl"), ("sv", "nl", "sv", "sv"), ("", "", "", "fr")],
)
def test_a_card_gives_its_language_to_a_member_who_has_none(staff, own, chosen, kept, shown):
    key = keys.issue(Member.objects.create_user("Oma", language=own), keys.Source.STAFF)
    staff.post(SHEET, {"language": chosen})
    phone = Client(headers={"Accept-Language": "fr"})
    assert f'<html lang="{shown}"' in phone.get(keys.link_of(key)).text
    assert f'<html lang="{shown}"' in phone.post(keys.link_of(key), follow=True).text
    assert signed_in(phone).language == kept
