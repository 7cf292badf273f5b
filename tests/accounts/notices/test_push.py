import threading
from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils.http import http_date

from accounts.models import Member, PushKey
from accounts.notices import outbox, push_key
from tests.support.notices import DAY, NOON, new_member, queue, row, send
from tests.support.push_server import PATIENCE, PushServer

MIDNIGHT = datetime(2027, 3, 5, 23, tzinfo=UTC)
MORNING = datetime(2027, 3, 6, 7, tzinfo=UTC)


def test_a_push_is_signed_encrypted_and_kept_until_the_deadline(anna, phone):
    queue(anna, "your_turn", deadline=NOON + timedelta(hours=3), bots=2)
    send()
    send()

    (push,) = phone.pushes
    assert push.message["title"] == "Your turn in Stop the Bus"
    assert push.message["body"] == (
        "Move by Friday 5 March at 16:00 CET, or a move is made for you. "
        "At the table: Bo and 2 bots."
    )
    assert (push.message["url"], push.message["tag"]) == ("/matches/1/", "match:1")
    assert push.headers["TTL"] == str(3 * 3600)
    assert push.claims["sub"].startswith("mailto:club@")
    assert push.club_key == push_key.public_key()
    assert PushKey.objects.count() == 1


def test_the_fullest_table_fits_in_one_push(anna, phone):
    queue(anna, players=["𝔄" * 60] * 15)
    send()
    assert phone.pushes[0].message["body"].endswith(" and 12 other members.")


def test_push_waits_for_the_end_of_quiet_hours_but_mail_does_not(anna, phone, mail_server, clock):
    clock.move_to(MIDNIGHT)
    queue(anna, "your_turn", deadline=NOON + 2 * DAY)
    send()
    clock.move_to(MORNING - timedelta(seconds=1))
    send()
    assert (len(mail_server.messages), len(phone.pushes)) == (1, 0)

    clock.move_to(MORNING)
    send()
    assert len(phone.pushes) == 1


def test_an_urgent_push_ignores_quiet_hours(anna, phone, clock):
    clock.move_to(MIDNIGHT)
    queue(anna, urgent=True)
    send()
    assert phone.pushes[0].headers["Urgency"] == "high"


def test_a_retry_respects_quiet_hours_too(anna, phone, clock):
    clock.move_to(MIDNIGHT - timedelta(hours=1, seconds=1))
    phone.answers = [503]
    key = queue(anna)
    send()
    clock.shift(10)
    send()
    assert phone.requests == 1
    assert row(key, "push").next_try_at == MORNING


def test_ending_quiet_hours_early_lets_a_held_push_go(anna, phone, clock):
    clock.move_to(MIDNIGHT)
    queue(anna)
    send()
    Member.objects.update(quiet_from=time(2))
    outbox.reconsider(anna.pk)
    send()
    assert len(phone.pushes) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(anna, phone, status):
    phone.answers = [status]
    key = queue(anna)
    send()
    assert not anna.push_devices.exists()
    assert outbox.is_unsent(key)
    assert outbox.backlog().failed == 0
    assert not outbox.can_reach(anna)


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        (429, 10),
        (503, 10),
        ((429, {"Retry-After": "120"}), 120),
        ((429, {"Retry-After": http_date(NOON.timestamp() + 300)}), 300),
        ((429, {"Retry-After": "9" * 400}), 3600),
        ((429, {"Retry-After": "soon"}), 10),
    ],
)
def test_a_busy_service_is_retried_only_for_the_device_that_missed_it(
    anna, phone, push_server, clock, answer, wait
):
    tablet = push_server.device(anna)
    phone.answers = [answer]
    key = queue(anna)
    send()
    clock.shift(wait - 1)
    send()
    assert (len(phone.pushes), len(tablet.pushes)) == (0, 1)

    clock.shift(1)
    send()
    assert (len(phone.pushes), len(tablet.pushes)) == (1, 1)
    assert row(key, "push").state == "sent"


def test_a_redirect_is_not_followed(anna, phone, push_server):
    elsewhere = push_server.device()
    phone.answers = [(307, {"Location": elsewhere.endpoint})]
    key = queue(anna)
    send()
    assert elsewhere.requests == 0
    assert row(key, "push").state == "failed"


def test_a_stored_device_at_an_unknown_host_is_not_posted_to(anna, push_server):
    with PushServer() as unknown:
        device = unknown.device(anna)
        key = queue(anna)
        send()
    assert device.requests == 0
    assert "CARDCLUB_PUSH_HOSTS" in row(key, "push").error


def test_a_service_that_hangs_is_waited_for_once_and_retried(anna, phone, push_server, settings):
    settings.PUSH_TIMEOUT = 0.05
    answer = threading.Event()
    phone.while_receiving = lambda: answer.wait(PATIENCE)
    bo = new_member("Bo")
    other = push_server.device(bo)
    notices = [queue(anna), queue(bo)]
    send()
    answer.set()

    assert other.requests == 0
    for key in notices:
        assert row(key, "push").state == "waiting"
        assert row(key, "push").error == f"No answer from {push_server.origin}: ReadTimeout"
