import pytest
from django.urls import reverse

from accounts.models import Member
from accounts.reports import report
from accounts.signals import member_suspended
from accounts.tokens import find_token, issue_token
from tests.support.accounts import PASSWORD, browser_of, sign_in, signed_in

pytestmark = pytest.mark.django_db

REPORTS = "/admin/accounts/report/"


@pytest.fixture
def staff(db):
    return browser_of(Member.objects.create_superuser("Host", "host@example.org", PASSWORD))


def step(name, member):
    return reverse(f"admin:accounts_member_{name}", args=[member.pk])


def test_the_admin_has_no_sign_in_of_its_own(client, staff):
    response = client.post("/admin/login/", {"username": "host@example.org", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert signed_in(client) is None


def test_the_admin_has_no_password_form_of_its_own(staff):
    change = {"old_password": PASSWORD} | dict.fromkeys(
        ["new_password1", "new_password2"], "x y z 1 2"
    )
    assert staff.post("/admin/password_change/", change).status_code == 404
    assert signed_in(staff).check_password(PASSWORD)


def test_members_are_kept_out(as_asa, bo):
    for name in ["suspend", "restore", "change"]:
        assert as_asa.post(step(name, bo), follow=True).status_code == 403
    assert Member.objects.get(pk=bo.pk).is_active


def test_suspending_asks_first_and_restoring_undoes_it(staff, as_asa, asa, client, listen):
    heard, token = [], issue_token(asa, "bot")
    listen(member_suspended, lambda member, **_: heard.append(member))
    assert "leave every table" in staff.get(step("suspend", asa)).text
    assert heard == []
    staff.post(step("suspend", asa))
    staff.post(step("suspend", asa))
    assert (heard, signed_in(as_asa), find_token(token)) == ([asa], None, None)

    staff.post(step("restore", asa))
    sign_in(client)
    assert signed_in(client) == find_token(token).member == asa
    assert "Suspended." in staff.get(step("change", asa)).text


def test_staff_cannot_lock_themselves_out(staff):
    host = signed_in(staff)
    staff.post(step("suspend", host))
    staff.post(step("change", host), {"name": "The Host"})
    assert (signed_in(staff).name, signed_in(staff).is_staff) == ("The Host", True)


def test_renaming_follows_the_rules_for_names(staff, asa, bo):
    assert "That name is taken" in staff.post(step("change", asa), {"name": "BO"}).text
    staff.post(step("change", asa), {"name": "Astrid"})
    assert "Astrid" in staff.get("/admin/accounts/member/?q=asa@").text


def test_staff_work_through_the_open_reports(staff, asa, bo):
    first = report(asa, bo, "<i>Rude</i>", quote="<b>", url="javascript:alert(1)")
    second = report(bo, asa, "Slow")

    def listed(query=""):
        return list(staff.get(REPORTS + query).context["page"])

    assert (listed(), listed(f"?member={asa.pk}")) == ([first, second], [second])
    page = staff.get(f"{REPORTS}{first.pk}/change/").text
    assert "&lt;i&gt;Rude" in page
    assert 'href="javascript' not in page

    staff.post(f"{REPORTS}{first.pk}/change/", {"note": "Warned.", "_close": ""})
    assert (listed(), listed("?state=closed")) == ([second], [first])
    first.refresh_from_db()
    assert (first.note, first.closed_by.name) == ("Warned.", "Host")

    staff.post(f"{REPORTS}{first.pk}/change/", {"_reopen": ""})
    staff.post(REPORTS, {"action": "close", "_selected_action": [second.pk]})
    assert listed() == [first]


def test_the_staffs_pages_open(staff, asa, bo):
    member, filed = f"accounts/member/{asa.pk}/", f"accounts/report/{report(asa, bo, 'Rude').pk}/"
    for page in ["", "login/", "status/", "games/match/", f"{member}change/", f"{filed}change/"]:
        assert staff.get(f"/admin/{page}", follow=True).status_code == 200, page
