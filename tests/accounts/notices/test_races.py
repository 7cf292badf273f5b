"""What happens while a mail server is taking its time. Each thread has its own connection."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from accounts import tasks
from accounts.notices import attempts, outbox
from tests.support.mail_server import PATIENCE
from tests.support.notices import DAY, NOON, queue, row, send

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def worker_in_mid_send(mail_server, reply=None):
    receiving, go_on = threading.Event(), threading.Event()

    def stall():
        receiving.set()
        go_on.wait(PATIENCE)
        return reply

    def work():
        try:
            tasks.send_mail()
        finally:
            connection.close()

    mail_server.while_receiving = stall
    with ThreadPoolExecutor(1) as pool:
        worker = pool.submit(work)
        try:
            assert receiving.wait(PATIENCE)
            yield
        finally:
            go_on.set()
        worker.result()
    mail_server.while_receiving = lambda: None


@contextmanager
def move_that_may_not_wait():
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '1ms'")
        yield


def test_a_second_worker_leaves_mail_to_the_first_and_still_sends_push(
    anna, mail_server, phone, clock
):
    keys = [queue(anna, match=1), queue(anna, match=2)]
    with worker_in_mid_send(mail_server):
        clock.shift(2 * attempts.LEASE)
        tasks.send_mail()
        tasks.send_push()
        assert [row(key).attempts for key in keys] == [1, 0]
        assert len(phone.pushes) == 2
    tasks.send_mail()
    assert len(mail_server.messages) == 2


def test_a_notice_withdrawn_during_a_failed_attempt_is_not_retried(anna, mail_server, clock):
    key = queue(anna, "reminder")
    with worker_in_mid_send(mail_server, "451 Try later"), move_that_may_not_wait():
        outbox.withdraw(anna.pk, "match:1")
    clock.shift(DAY)
    send()
    assert row(key).state == "withdrawn"
    assert not mail_server.messages


def test_a_notice_amended_during_a_failed_attempt_keeps_its_new_time(anna, mail_server):
    key = queue(anna, "reminder")
    with worker_in_mid_send(mail_server, "451 Try later"), move_that_may_not_wait():
        outbox.amend(key, params={"forfeits": True}, send_at=NOON + DAY)
    assert row(key).next_try_at == NOON + DAY
    assert row(key).params["forfeits"]


def test_a_visit_does_not_wait_for_a_turn_mail(anna, mail_server):
    key = queue(anna, "your_turn")
    with worker_in_mid_send(mail_server), move_that_may_not_wait():
        outbox.note_visit(anna.pk)
        outbox.withdraw(anna.pk, "match:1")
        queue(anna, "your_turn", step=1, send_at=NOON + DAY)
    assert row(key).state == "sent"


def test_a_worker_that_dies_before_recording_repeats_the_mail_under_the_same_id(
    anna, mail_server, clock, monkeypatch
):
    def die(notice):
        raise SystemExit

    queue(anna)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(attempts, "record_sent", die)
        send()
    clock.shift(attempts.LEASE)
    send()
    first, second = mail_server.messages
    assert first["Message-ID"] == second["Message-ID"]
