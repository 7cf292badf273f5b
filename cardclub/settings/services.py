"""PostgreSQL and Redis, and what runs on them: the cache, the channel layer and Celery."""

from cardclub.settings.base import env

DATABASES = {"default": env.db("DATABASE_URL", "postgres:///cardclub")}
REDIS_URL = env.str("REDIS_URL", "redis://localhost")

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
}
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
}
CELERY_BROKER_URL = REDIS_URL
