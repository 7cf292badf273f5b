"""The host's sign-in link for a guest."""

import pytest
from django.test import Client

from accounts.membership import keep_guest
from accounts.models import Member, SignInAlert
from accounts.sign_in import alerts
from games.tables import open_tables
from tests.support.accounts import signed_in as member_in
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return member("Åsa")


@pytest.fixture
def tova():
    return Member.objects.create_user("Tova", is_guest=True)


def link_for(asker, match_id, seat):
    return signed_in(asker).post(f"/api/v1/matches/{match_id}/seats/{seat}/sign-in-link").json()


def test_the_link_leads_the_guest_back_to_their_seat_and_everybody_is_told(host, tova):
    bo = member("Bo")
    match_id, chat_app = table(host, tova, bo, visibility="private"), signed_in(tova)
    page = f"/matches/{match_id}/"
    assert "Let a guest back in" in signed_in(host).get(page).text
    assert "Let a guest back in" not in signed_in(bo).get(page).text
    made = signed_in(host).post(f"/tables/{match_id}/guests/", {"guest": tova.pk}, follow=True)
    ((_key, link),) = made.context["links"]
    assert signed_in(bo).get(f"/tables/{match_id}/guests/").url == page

    phone = Client()
    assert phone.post(link).url == page
    assert phone.get(page).context["message"]["you"] == 1
    assert Client().post(link).status_code == 410
    told = signed_in(bo).get(page).context["message"]
    assert [seat["link_made"] for seat in told["seats"]] == [False, True, False]
    assert told["log"][-1]["events"] == [{"code": "link_made", "seat": 1, "by": 0}]
    assert "made by your table’s host" in chat_app.get("/").text


def test_the_waiting_room_shows_it_at_the_guests_seat_when_seats_shift(host, tova):
    bo = member("Bo")
    match_id = table(host, bo, tova, seats=4)
    link_for(host, match_id, 2)
    open_tables.leave_table(match_id, bo)
    page = signed_in(tova).get(f"/matches/{match_id}/")
    assert page.context["given_links"] == [tova.pk]
    assert page.text.count("Has a link from the host") == 1


def test_only_the_host_gets_one_and_only_for_a_guest(host, tova):
    bo = member("Bo")
    match_id = table(host, tova, bo)
    assert link_for(bo, match_id, 1)["code"] == "not_host"
    assert link_for(member("Cy"), match_id, 1)["code"] == "not_seated"
    assert {link_for(host, match_id, seat)["code"] for seat in (0, 2, 7)} == {"not_a_guest"}


def test_it_opens_no_hand_at_somebody_elses_table(host, tova):
    match_id = table(host, tova)
    table(tova)
    assert "link" in link_for(host, match_id, 1)
    table(member("Bo"), tova, seats=2)
    assert link_for(host, match_id, 1)["code"] == "guest_elsewhere"


def test_it_ends_when_the_guest_becomes_a_member(host, tova, client):
    link = link_for(host, table(host, tova), 1)["link"]
    keep_guest(tova)
    client.post(link)
    assert member_in(client) is None


def test_its_holder_cannot_take_the_account_from_the_guests_own_browser(host):
    own, holder = Client(), Client()
    own.post("/accounts/guest/", {"name": "Tova"})
    tova = member_in(own)
    alerts.tell(tova, alerts.Kind.DEVICE, device=tova.usersession_set.get())
    holder.post(link_for(host, table(host, tova), 1)["link"])
    wishes = {"password1": "x y z 9 8", "sign_out_others": ""}
    settings = ("devices", "devices/add", "delete", "data")
    assert "New on your account" not in holder.get("/").text
    for page in ("accounts/keep", "settings", *(f"settings/{each}" for each in settings)):
        assert holder.post(f"/{page}/", wishes).status_code == 403
    assert member_in(own).is_guest
    own.post("/accounts/logout/", {"anyway": ""})
    holder.post("/accounts/keep/", wishes)
    assert not member_in(holder).is_guest


def test_the_guest_can_end_it_whether_or_not_it_is_used(host):
    own, holder = Client(), Client()
    own.post("/accounts/guest/", {"name": "Tova"})
    match_id = table(host, member_in(own))
    holder.post(link_for(host, match_id, 1)["link"])
    unused = link_for(host, match_id, 1)["link"]
    own.post("/settings/devices/reject/", {"latest": SignInAlert.objects.latest("pk").pk})
    assert (member_in(holder), Client().post(unused).status_code) == (None, 410)
    assert "New on your account" not in own.get("/").text
