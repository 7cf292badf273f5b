"""The lasting process in which `Club.call` runs functions, since starting Django takes a second."""

import pickle
import secrets
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import OperationalError, close_old_connections, connection, transaction
from django.test import Client

import tests.support.with_django  # noqa: F401
from accounts.addresses import set_address
from accounts.models import Member
from accounts.tokens import issue_token

hashed = cache(make_password)


def cookie_of(member):
    client = Client()
    client.force_login(member)
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={client.cookies[name].value}"


def members_by_id(ids):
    return [Member.objects.get(pk=pk) for pk in ids]


def make_member(name, password, fields):
    email = fields.pop("email", f"{secrets.token_hex(6)}@example.org")
    member = Member.objects.create_user(name, email)
    set_address(member, email, verified=True)
    Member.objects.filter(pk=member.pk).update(password=hashed(password), **fields)
    member.refresh_from_db()
    return {
        "id": member.pk,
        "name": member.name,
        "email": email,
        "token": issue_token(member, "tests"),
        "cookie": cookie_of(member),
    }


def empty_club():
    """False if the club's own work was in the way: this gives up long before a deadlock counts."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '100ms'")
            cursor.execute("TRUNCATE accounts_member, django_session CASCADE")
    except OperationalError:
        return False
    return True


def answer(question):
    close_old_connections()
    try:
        with redirect_stdout(sys.stderr):
            return pickle.dumps((None, pickle.loads(question)()))
    except Exception:
        return pickle.dumps((traceback.format_exc(), None))


def main():
    while sys.stdin.buffer.peek():
        sys.stdout.buffer.write(answer(pickle.load(sys.stdin.buffer)))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
