"""A Redis cache that acts as an empty one while Redis is down, so that pages still open."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError

# Django builds a cache for each thread, and under ASGI each request has a thread of its own.
# No setting shares their connections, so a private name of Django's is set below.
_shared_clients: dict[str, Redis] = {}


def _or_else(method: Callable[..., Any], fallback: Callable[[], object]) -> Callable[..., Any]:
    def forgiving(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except RedisError:
            return fallback()

    return forgiving


class SharedClient(RedisCacheClient):
    def __init__(self, servers: list[str], **options: Any) -> None:
        super().__init__(servers, **options)
        self.server = servers[0]

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        """Django's own makes a client for every command, which takes longer than the command."""
        if self.server not in _shared_clients:
            _shared_clients[self.server] = super().get_client(write=True)
        return _shared_clients[self.server]


class ForgivingCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = SharedClient

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return _or_else(super().get, lambda: default)(key, default, version)

    add = _or_else(RedisCache.add, lambda: True)
    incr = _or_else(RedisCache.incr, lambda: 1)
    set = _or_else(RedisCache.set, lambda: None)
    touch = _or_else(RedisCache.touch, bool)
    delete = _or_else(RedisCache.delete, bool)
    has_key = _or_else(RedisCache.has_key, bool)
    get_many = _or_else(RedisCache.get_many, dict)
    set_many = _or_else(RedisCache.set_many, list)
    delete_many = _or_else(RedisCache.delete_many, lambda: None)
