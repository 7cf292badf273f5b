"""A browser that leaves before its page is ready is no fault, and fills no log."""

import asyncio
import logging
from threading import Event

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse
from django.urls import path

begun, left = Event(), Event()


def slow_page(request):
    begun.set()
    left.wait(60)
    return HttpResponse()


urlpatterns = [path("slow/", slow_page)]


async def abandon(application):
    messages = [{"type": "http.request"}]

    async def receive():
        if messages:
            return messages.pop()
        await asyncio.to_thread(begun.wait, 60)
        asyncio.get_running_loop().call_later(0.2, left.set)
        return {"type": "http.disconnect"}

    scope = {"type": "http", "method": "GET", "path": "/slow/", "headers": []}
    await application(scope, receive, lambda message: asyncio.sleep(0))
    await asyncio.sleep(0.3)


def test_an_abandoned_request_is_not_logged(settings, caplog):
    settings.ROOT_URLCONF = __name__
    # Sync code around async, as for a static file: that is what makes Python 3.14 complain.
    settings.MIDDLEWARE = [f"{__name__}.sync_only"]
    asyncio.run(abandon(ASGIHandler()))
    assert left.is_set()
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []


def sync_only(get_response):
    return lambda request: get_response(request)
