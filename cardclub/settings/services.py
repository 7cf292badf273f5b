"""Settings for PostgreSQL, Redis, the cache, the channel layer and Celery."""

import os
from datetime import UTC, datetime

from cardclub.environment import text
from cardclub.hosting import postgres, valkey
from cardclub.service_urls import broker_settings, database_settings
from cardclub.settings.base import HOME
from cardclub.settings.games import GAME_SCHEDULE
from cardclub.settings.notices import NOTICE_SCHEDULE

DATABASE_URL = text("DATABASE_URL") or postgres.private_url(HOME)
REDIS_URL = text("REDIS_URL") or valkey.private_url(HOME)
if os.path.isdir(HOME.path):  # noqa: PTH112 (Path.is_dir raises in a closed folder.)
    HOME.link_short_path()

_database = database_settings(DATABASE_URL)
_database["ENGINE"] = "cardclub.database"
_database["OPTIONS"] = {
    "connect_timeout": 5,
    "prepare_threshold": 5,
    # With the system's defaults, a connection to an unreachable machine lasts for many minutes.
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
} | _database["OPTIONS"]
# These two processes have many threads, so they use a connection pool.
if text("CARDCLUB_PROCESS") in ("web", "worker"):
    _database["OPTIONS"]["pool"] = {
        "min_size": 2,
        "max_size": 16,
        "max_idle": 10,
        "timeout": 3,
        # The pool's backoff is exponential. Giving up early resets it.
        "reconnect_timeout": 2,
    }
else:
    _database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DATABASES = {"default": _database}

_timeouts = {"socket_connect_timeout": 1, "socket_timeout": 2}

CACHES = {
    # allauth counts guesses in the default cache, and a count must outlast Redis.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_limitcount",
        # Django would drop counts at random beyond this. The hourly pruning drops the expired.
        "OPTIONS": {"MAX_ENTRIES": 10**9},
    },
    "redis": {
        "BACKEND": "cardclub.cache.ForgivingCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": _timeouts,
    },
}
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]},
    }
}

CELERY_BROKER_URL, CELERY_BROKER_USE_SSL = broker_settings(REDIS_URL)
# A sender gives up at once, since the sweep finds whatever a lost task would have done.
CELERY_BROKER_TRANSPORT_OPTIONS = _timeouts | {"socket_timeout": 5, "max_retries": 0}
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
_tidying = {
    "clear-sessions": {"task": "cardclub.tasks.clear_sessions", "schedule": 24 * 3600},
    "back-up": {"task": "cardclub.tasks.back_up", "schedule": 600},
    "watch-disk": {"task": "cardclub.tasks.watch_disk", "schedule": 3600},
}
CELERY_BEAT_SCHEDULE = {
    # Each is due as soon as beat starts, however often the club is restarted.
    name: {**entry, "last_run_at": datetime(2000, 1, 1, tzinfo=UTC)}
    for name, entry in {**GAME_SCHEDULE, **NOTICE_SCHEDULE, **_tidying}.items()
}
CELERY_BEAT_SCHEDULER = "cardclub.celery:SteadyScheduler"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
