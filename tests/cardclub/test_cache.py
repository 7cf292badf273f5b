from django.core.cache import caches

from cardclub.cache import ForgivingCache


def test_the_cache_keeps_values():
    caches["redis"].set("seats", 3)
    assert caches["redis"].incr("seats") == 4
    assert caches["redis"].get("seats") == 4


def test_without_redis_the_cache_is_just_empty(tmp_path):
    down = ForgivingCache(f"unix://{tmp_path}/none", {})
    down.set("seats", 3)
    assert down.get("seats", "unknown") == "unknown"
    assert down.get_or_set("seats", 4) == 4
    assert down.get_many(["seats"]) == {}
    assert down.incr("seats") == 1
    assert not down.delete("seats")


def test_guesses_are_limited_without_redis(client, db, settings, tmp_path):
    down = settings.CACHES["redis"] | {"LOCATION": f"unix://{tmp_path}/none"}
    settings.CACHES = settings.CACHES | {"redis": down}
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"sign_in_key": "2/h/ip"}
    wrong = {"login": "a@example.org", "password": "wrong"}
    refused = ["Too many wrong" in client.post("/accounts/login/", wrong).text for _ in range(11)]
    assert refused == [False] * 10 + [True]
    codes = [client.post("/accounts/code/", {"code": "wrong"}).status_code for _ in range(3)]
    assert codes == [200, 200, 429]
