from django.db import connection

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
