from django.core.cache import cache

from cardclub.cache import ForgivingCache


def test_the_cache_keeps_values():
    cache.set("seats", 3)
    assert cache.incr("seats") == 4
    assert cache.get("seats") == 4


def test_without_redis_the_cache_is_just_empty(tmp_path):
    down = ForgivingCache(f"unix://{tmp_path}/none", {})
    down.set("seats", 3)
    assert down.get("seats", "unknown") == "unknown"
    assert down.get_or_set("seats", 4) == 4
    assert down.get_many(["seats"]) == {}
    assert down.incr("seats") == 1
    assert not down.delete("seats")


def test_a_page_opens_without_redis(client, db, settings, tmp_path):
    settings.CACHES = {
        "default": settings.CACHES["default"] | {"LOCATION": f"unix://{tmp_path}/none"}
    }
    response = client.post("/accounts/login/", {"login": "a@example.org", "password": "wrong"})
    assert response.status_code == 200
