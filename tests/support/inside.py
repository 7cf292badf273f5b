"""Runs code for `Club.python` in one lasting process, since starting Django takes a second."""

import json
import secrets
import sys
import textwrap
import traceback
from contextlib import redirect_stdout
from functools import cache

import django


@cache
def hashed(password):
    from django.contrib.auth.hashers import make_password

    return make_password(password)


def make_member(name, password, fields):
    from django.conf import settings
    from django.test import Client

    from accounts.addresses import set_address
    from accounts.models import Member
    from accounts.tokens import issue_token

    email = fields.pop("email", f"{secrets.token_hex(6)}@example.org")
    member = Member.objects.create_user(name, email)
    set_address(member, email, verified=True)
    Member.objects.filter(pk=member.pk).update(password=hashed(password), **fields)
    member.refresh_from_db()
    client = Client()
    client.force_login(member)
    return {
        "id": member.pk,
        "name": member.name,
        "email": email,
        "token": issue_token(member, "tests"),
        "session": client.cookies[settings.SESSION_COOKIE_NAME].value,
    }


def empty_club():
    """False if the club's own work was in the way: this gives up long before a deadlock counts."""
    from django.db import OperationalError, connection, transaction

    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '100ms'")
            cursor.execute("TRUNCATE accounts_member, django_session CASCADE")
    except OperationalError:
        return False
    return True


def main():
    django.setup()
    for line in sys.stdin:
        code, names = json.loads(line)
        names |= {"make_member": make_member, "empty_club": empty_club}
        django.db.close_old_connections()
        try:
            with redirect_stdout(sys.stderr):
                exec(textwrap.dedent(code), names)
            answer = [None, names.get("result")]
        except Exception:
            answer = [traceback.format_exc(), None]
        print(json.dumps(answer, default=str), flush=True)


if __name__ == "__main__":
    main()
