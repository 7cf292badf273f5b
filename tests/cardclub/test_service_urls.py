import ssl

import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from cardclub.service_urls import broker_settings, database_settings, mail_settings


@pytest.mark.parametrize(
    "url",
    [
        "redis://host",
        "redis://:Secret12%23x%2F@host:7000/3",
        "redis://club:p@ss$word@[::1]:7000",
        "redis://host?db=2&password=Secret12&socket_keepalive=true&protocol=2",
        "rediss://default:Secret12@host:6380/1",
        "rediss://host?ssl_cert_reqs=none",
        "rediss://host?ssl_ca_certs=/etc/club/ca.pem",
        "unix://:Secret12@/run/valkey.sock?db=4",
    ],
)
def test_celery_finds_the_server_that_redis_py_does(url, monkeypatch):
    address, tls = broker_settings(url)
    broker = Connection(address, ssl=tls)
    channel = broker.transport.Channel.__new__(broker.transport.Channel)
    channel.connection = broker.transport
    celerys = redis.ConnectionPool(**channel._connparams()).make_connection()
    own = redis.ConnectionPool.from_url(url).make_connection()
    for part in ("host", "port", "path", "db", "username", "password", "cert_reqs", "ca_certs"):
        assert getattr(celerys, part, None) == getattr(own, part, None), part
    if url.startswith("rediss") and "none" not in url:
        assert (celerys.cert_reqs, celerys.check_hostname) == (ssl.CERT_REQUIRED, True)


@pytest.mark.parametrize(
    "password", ["Secret12#x", "Secret12/x", "Secret12?x", "12/Secret12", "[Secret12"]
)
@pytest.mark.parametrize(
    ("read", "url"),
    [
        (broker_settings, "redis://:{}@host"),
        (database_settings, "postgres://club:{}@host/club"),
        (database_settings, "postgres://me@club:{}@host/club"),
        (mail_settings, "smtp://club:{}@host"),
        (mail_settings, "smtp://club@example.org:{}@host"),
    ],
)
def test_a_password_that_is_cut_short_is_refused_and_not_repeated(read, url, password):
    with pytest.raises(ImproperlyConfigured, match="%23") as refusal:
        read(url.format(password))
    assert "Secret12" not in str(refusal.value)
    assert refusal.value.__suppress_context__


@pytest.mark.parametrize(
    ("read", "url"),
    [
        (broker_settings, "redis://host:port"),
        (broker_settings, "redis://host/club"),
        (broker_settings, "redis://host?colour=red"),
        (broker_settings, "rediss://host?ssl_cert_reqs=perhaps"),
        (database_settings, "postgres://host:port/club"),
        (database_settings, "postgres://host"),
        (database_settings, "postgres://host/club?pgbouncer=true"),
    ],
)
def test_what_cannot_be_understood_is_refused_with_an_example(read, url):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        read(url)


@pytest.mark.parametrize(
    ("typed", "meant"), [("a%2F%23%3F%5B%25b", "a/#?[%b"), ("$a+b@c:d", "$a+b@c:d"), ("007", "007")]
)
def test_every_service_gets_the_same_password(typed, meant):
    assert database_settings(f"postgres://me:{typed}@host/club")["PASSWORD"] == meant
    assert mail_settings(f"smtp://me:{typed}@host")["EMAIL_HOST_PASSWORD"] == meant
    assert Connection(broker_settings(f"redis://me:{typed}@host")[0]).password == meant


@pytest.mark.parametrize(
    ("read", "words"),
    [
        (database_settings, "DATABASE_URL must look like postgres://"),
        (broker_settings, "REDIS_URL must look like redis://"),
        (mail_settings, "EMAIL_URL must look like smtp"),
    ],
)
def test_another_services_address_is_refused_by_name_and_not_repeated(read, words):
    with pytest.raises(ImproperlyConfigured, match=words) as refusal:
        read("mysql://club:hunter2@localhost/club")
    assert "hunter2" not in str(refusal.value)


def test_a_managed_databases_address_is_understood():
    found = database_settings("postgresql://me@club:p%23ss@db.example:6543/club?sslmode=require")
    parts = [found[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME", "OPTIONS")]
    assert parts == ["me@club", "p#ss", "db.example", 6543, "club", {"sslmode": "require"}]
