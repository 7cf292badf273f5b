"""The URLs of PostgreSQL, Redis and the mail server. No error repeats one, or its password."""

import re
import ssl
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import environ
import psycopg
import redis
from django.core.exceptions import ImproperlyConfigured

ESCAPES = "In the password, write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
# Django removes these options before it passes the rest to psycopg.
_DJANGOS_OPTIONS = {"assume_role", "isolation_level", "pool", "server_side_binding"}
_CERTIFICATE_CHECKS = {
    "none": ssl.CERT_NONE,
    "optional": ssl.CERT_OPTIONAL,
    "required": ssl.CERT_REQUIRED,
}


@contextmanager
def _reading(name: str, url: str, schemes: Collection[str], example: str) -> Iterator[None]:
    """This checks what all the URLs share, and gives any error, here or in the block, one form."""
    try:
        parts = urlsplit(url)
        # An unescaped / or ? ends the host early, so part of the password is parsed as a port.
        cut_short = (
            parts.password is None and ":" in parts.netloc and "@" in parts.path + parts.query
        )
        login_in_query = re.search("[?&](user|username|password)=", url)
        if parts.scheme not in schemes or "#" in url or (cut_short and not login_in_query):
            raise ValueError
        yield
    except (ValueError, KeyError, TypeError, psycopg.ProgrammingError, redis.RedisError):
        raise ImproperlyConfigured(f"{name} must look like {example}. {ESCAPES}") from None


def database_settings(url: str) -> dict[str, Any]:
    example = "postgres://USER:PASSWORD@HOST:5432/NAME, with none but libpq's options after a ?"
    with _reading("DATABASE_URL", url, ("postgres", "postgresql"), example):
        database: dict[str, Any] = environ.Env.db_url_config(url)
        options = database.setdefault("OPTIONS", {})
        for_libpq = options.keys() - _DJANGOS_OPTIONS - {"prepare_threshold"}
        psycopg.conninfo.make_conninfo(**{name: options[name] for name in for_libpq})
        if not database["NAME"] and "service" not in options:
            raise ValueError
    return database | {"HOST": unquote(database["HOST"])}


def broker_settings(url: str) -> tuple[str, dict[str, Any] | None]:
    """The result is Celery's URL and TLS options for the server that redis-py finds at `url`.

    By default Celery checks no certificate, and refuses options that redis-py takes.
    """
    example = (
        "redis://:PASSWORD@HOST:6379/0, or rediss:// for TLS, with none but redis-py's options "
        "after a ?"
    )
    with _reading("REDIS_URL", url, ("redis", "rediss", "unix"), example):
        if not url.startswith("unix") and not re.fullmatch("/?[0-9]*/?", urlsplit(url).path):
            raise ValueError
        pool = redis.ConnectionPool.from_url(url)
        pool.make_connection()  # This checks the options, and does not connect.
    given = pool.connection_kwargs
    user, password = (quote(given.get(part) or "", safe="") for part in ("username", "password"))
    sign_in, number = f"{user}:{password}@" if user or password else "", given.get("db", 0)
    if url.startswith("unix"):
        return f"redis+socket://{sign_in}{given['path']}?virtual_host={number}", None
    host = given.get("host", "localhost")
    place = f"{f'[{host}]' if ':' in host else host}:{given.get('port', 6379)}"
    if not url.startswith("rediss"):
        return f"redis://{sign_in}{place}/{number}", None
    tls = {name: value for name, value in given.items() if name.startswith("ssl_")}
    tls["ssl_cert_reqs"] = _CERTIFICATE_CHECKS[tls.get("ssl_cert_reqs", "required")]
    return f"rediss://{sign_in}{place}/{number}", tls


def mail_settings(url: str) -> dict[str, Any]:
    """The result has Django's EMAIL_ settings as its keys."""
    example = "smtp+tls://USER:PASSWORD@HOST:587"
    with _reading("EMAIL_URL", url, environ.Env.EMAIL_SCHEMES, example):
        mail: dict[str, Any] = environ.Env.email_url_config(url)
        (mail["EMAIL_HOST"] or "").encode("idna")
        if mail["EMAIL_HOST_PASSWORD"] and not mail["EMAIL_HOST_USER"]:
            raise ValueError
    if not f"{mail['EMAIL_HOST_USER']}{mail['EMAIL_HOST_PASSWORD']}".isascii():
        raise ImproperlyConfigured(
            "The user name and password in EMAIL_URL must be ASCII, as Python's SMTP client sends "
            "no other letters. Choose another password."
        )
    return mail
