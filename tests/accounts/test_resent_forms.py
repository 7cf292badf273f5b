"""A form that is sent twice acts once, and the browser ends up as the first answer left it."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Member, SentForm
from accounts.sign_in import keys
from games.models import Match, Seat, Status
from tests.support.accounts import PASSWORD, signed_in
from tests.support.tables import table

pytestmark = pytest.mark.django_db


def browser(member=None):
    client = Client(enforce_csrf_checks=True)
    if member:
        client.force_login(member)
    return client


def form_on(client, page, **fields):
    return {"csrfmiddlewaretoken": str(client.get(page).context["csrf_token"]), **fields}


def twin_of(client):
    """What it sends is sent with the client's cookies, and the client never gets the answer."""
    twin = browser()
    twin.cookies = deepcopy(client.cookies)
    return twin


@pytest.mark.parametrize("answer_arrives", [True, False])
def test_a_guest_who_taps_twice_for_the_last_seat_is_seated_and_signed_in(asa, answer_arrives):
    match_id, phone = table(asa, seats=2, visibility="private"), browser()
    page, join = f"/matches/{match_id}/", f"/tables/{match_id}/join/"
    form = form_on(phone, page, name="Tova")
    (phone if answer_arrives else twin_of(phone)).post(join, form)
    assert Match.objects.get().status == Status.PLAYING
    assert phone.post(join, form).url == page
    assert signed_in(phone) == Member.objects.get(is_guest=True)
    assert phone.get(page).context["seated"]


def test_a_guest_whose_answer_was_lost_is_seated_on_opening_the_link_again(asa):
    match_id, phone, other = table(asa, seats=2, visibility="private"), browser(), browser()
    page, visit = f"/matches/{match_id}/", {"Sec-Fetch-Mode": "navigate"}
    other.get(page)
    form = form_on(phone, page, name="Tova")
    twin_of(phone).post(f"/tables/{match_id}/join/", form)
    assert other.get(page, headers=visit).url.startswith("/accounts/login/")
    assert phone.get(page, headers=visit).context["seated"]
    phone.post("/accounts/logout/", form_on(phone, "/", anyway=""))
    phone.get(page, headers=visit)
    assert signed_in(phone) is None


@pytest.mark.parametrize("scans_again", [True, False])
def test_a_card_whose_answer_was_lost_lets_in_that_browser_and_no_other(asa, scans_again):
    link, phone, other = keys.link_of(keys.issue(asa, "staff")), browser(), browser()
    form, others_form = form_on(phone, link), form_on(other, link)
    twin_of(phone).post(link, form)
    assert other.post(link, others_form).status_code == 410
    assert other.post(link, form).status_code == 403
    assert signed_in(other) is None
    phone.post(link, form_on(phone, link) if scans_again else form)
    assert signed_in(phone) == asa
    phone.post("/accounts/logout/", form_on(phone, "/"))
    assert phone.get(link).status_code == 410


def test_play_together_opens_no_second_table_when_it_is_sent_twice(asa):
    wish = {"game": "stress", "pace": "live"}
    phone = browser(asa)
    form = form_on(phone, "/", own="on", **wish)
    twin_of(phone).post("/tables/anyone/", form)
    assert phone.post("/tables/anyone/", form).url == Match.objects.get().get_absolute_url()


def test_a_new_password_keeps_the_browser_signed_in_though_its_cookie_was_lost(asa):
    phone, page = browser(asa), "/settings/password/"
    form = form_on(phone, page, password=PASSWORD, new_password="x y z 9 8")
    twin_of(phone).post(page, form)
    assert "Your password is changed" in phone.post(page, form, follow=True).text
    assert signed_in(phone) == asa


@pytest.mark.django_db(transaction=True)
def test_copies_that_arrive_together_act_once(asa):
    match_id, phone = table(asa, seats=6), browser(asa)
    form = form_on(phone, f"/matches/{match_id}/", bot="chick")

    def send(twin):
        try:
            return twin.post(f"/tables/{match_id}/add-bot/", form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(send, [twin_of(phone) for _ in range(3)])) == {
            f"/matches/{match_id}/"
        }
    assert Seat.objects.filter(member=None).count() == 1


def test_the_same_wish_from_a_new_page_or_after_another_form_acts_again(asa):
    phone = browser(asa)
    swedish = form_on(phone, "/", language="sv")
    for form in (swedish, form_on(phone, "/", language="nl"), swedish):
        phone.post("/language/", form)
        assert signed_in(phone).language == form["language"]
    Member.objects.update(language="fr")
    phone.post("/language/", form_on(phone, "/", language="sv"))
    assert signed_in(phone).language == "sv"


def test_a_form_whose_process_died_is_run_by_the_next_copy(asa):
    phone = browser(asa)
    form = form_on(phone, "/settings/tokens/", label="bot")
    phone.post("/settings/tokens/", form)
    asa.api_tokens.all().delete()
    SentForm.objects.update(answer="")
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        phone.post("/settings/tokens/", form)
    assert asa.api_tokens.count() == 1


def test_a_stored_answer_gives_away_no_secret(asa):
    phone = browser()
    form = form_on(phone, "/accounts/login/", login="Åsa", password=PASSWORD)
    phone.post("/accounts/login/", form)
    session = phone.cookies[settings.SESSION_COOKIE_NAME].value
    assert session not in str(SentForm.objects.values().get())

    form = form_on(phone, "/settings/tokens/", label="bot")
    secret = phone.post("/settings/tokens/", form).context["secret"]
    assert secret not in str(SentForm.objects.values().get())
    phone.cookies.pop(settings.SESSION_COOKIE_NAME)
    assert phone.post("/settings/tokens/", form).url.startswith("/accounts/login/")
