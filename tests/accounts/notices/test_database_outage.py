import pytest
from django.db import OperationalError, connection

from accounts.notices import attempts
from tests.support.club import wait_until
from tests.support.notices import new_member, queue, row, send


def test_a_mail_is_recorded_although_the_connection_died_while_it_was_sent(
    transactional_db, mail_server
):
    key = queue(new_member("Ann"))
    sender = connection.connection.info.backend_pid

    def cut_the_senders_connection():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [sender])
        connection.close()

    mail_server.while_receiving = cut_the_senders_connection
    send()
    assert connection.connection.info.backend_pid != sender
    assert (row(key).state, len(mail_server.messages)) == ("sent", 1)


@pytest.fixture
def pooled(transactional_db, monkeypatch):
    """As in a worker."""
    connection.close()
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "pool", {"min_size": 2})
    yield
    connection.close()
    connection.close_pool()


def test_a_sender_that_had_to_reconnect_leaves_no_lock_in_the_pool(
    pooled, mail_server, monkeypatch
):
    key, row_of = queue(new_member("Ann")), attempts._row

    def fail_once(notice):
        monkeypatch.setattr(attempts, "_row", row_of)
        raise OperationalError("no space left")

    mail_server.while_receiving = lambda: monkeypatch.setattr(attempts, "_row", fail_once)
    send()
    assert row(key).state == "sent"
    held = "SELECT FROM pg_locks WHERE locktype = 'advisory'"
    wait_until(lambda: not connection.connection.execute(held).rowcount, seconds=10)
