"""The addresses of PostgreSQL and Redis. An error never repeats one, as it may hold a password."""

import re
import ssl
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import environ
import psycopg
import redis
from django.core.exceptions import ImproperlyConfigured

ESCAPES = "In the password, write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
# What Django takes out of a database's options before psycopg sees them.
_DJANGOS_OPTIONS = {"assume_role", "isolation_level", "pool", "server_side_binding"}
_CERTIFICATE_CHECKS = {
    "none": ssl.CERT_NONE,
    "optional": ssl.CERT_OPTIONAL,
    "required": ssl.CERT_REQUIRED,
}


def database_settings(url: str) -> dict[str, Any]:
    try:
        _check_the_password_is_whole(url)
        database: dict[str, Any] = environ.Env.db_url_config(url)
        options = database.setdefault("OPTIONS", {})
        for_libpq = options.keys() - _DJANGOS_OPTIONS - {"prepare_threshold"}
        psycopg.conninfo.make_conninfo(**{name: options[name] for name in for_libpq})
        if not database["NAME"] and "service" not in options:
            raise ValueError
    except (ValueError, KeyError, psycopg.ProgrammingError):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, with none but "
            f"libpq's options after a ?. {ESCAPES}"
        ) from None
    return database | {"HOST": unquote(database["HOST"])}


def broker_settings(url: str) -> tuple[str, dict[str, Any] | None]:
    """Celery's address and TLS options for the server that redis-py finds at `url`.

    Left to itself, Celery checks no certificate, and refuses options that redis-py takes.
    """
    try:
        _check_the_password_is_whole(url)
        if not url.startswith("unix") and not re.fullmatch("/?[0-9]*/?", urlsplit(url).path):
            raise ValueError
        pool = redis.ConnectionPool.from_url(url)
        pool.make_connection()  # This checks the options, and does not connect.
    except (ValueError, TypeError, redis.RedisError):
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://:PASSWORD@HOST:6379/0, or rediss:// for TLS, with "
            f"none but redis-py's options after a ?. {ESCAPES}"
        ) from None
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


def _check_the_password_is_whole(url: str) -> None:
    """A bare /, ? or # ends the host early, and part of the password is then taken for a port."""
    parts = urlsplit(url)
    cut_short = "@" not in parts.netloc and ":" in parts.netloc and "@" in url
    if parts.fragment or (cut_short and not re.search("[?&](user|username|password)=", url)):
        raise ValueError
