"""A full disk as the club meets it: no move can be stored, while a row can still be updated."""

from django.db import connection


def fill_disk():
    with connection.cursor() as cursor:
        cursor.execute("""
            CREATE OR REPLACE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
            END $$;
            CREATE TRIGGER full_disk BEFORE INSERT ON games_move
                FOR EACH ROW EXECUTE FUNCTION no_space()
        """)


def free_disk():
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER full_disk ON games_move")
