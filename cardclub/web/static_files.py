"""Collecting and serving static files."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotFound
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedStaticFilesStorage

ANY_VERSION = re.compile(r"/static/(?:v-[0-9a-f]+/)?(.*)", re.DOTALL)


def _collect_static_files() -> None:
    """Copy and compress this version's files, unless that is done, and drop old versions."""
    root = Path(settings.STATIC_ROOT)
    if settings.SERVESTATIC_USE_FINDERS or root.exists():
        return
    settings.HOME.create()
    root.parent.mkdir(exist_ok=True)
    # Into a folder of its own first, so that no process ever serves half a collection.
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch, root.name)
        command = collectstatic.Command()
        command.storage = CompressedStaticFilesStorage(location=draft)
        call_command(command, interactive=False, verbosity=0, ignore_patterns=["*.map"])
        with suppress(OSError):  # Another web process may have got there first.
            draft.rename(root)
    # The version before this one stays, for a web process that has yet to be restarted.
    for old in sorted(set(root.parent.glob("v-*")) - {root}, key=os.path.getmtime)[:-1]:
        shutil.rmtree(old, ignore_errors=True)


async def _no_such_file(request: HttpRequest) -> HttpResponseBase:
    """Not the club's own page, as requests for static files are given no turn at the database."""
    return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")


class StaticFilesMiddleware:
    """Also answers for other versions, which a page opened before an upgrade still asks for."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        _collect_static_files()
        self.files = ServeStaticMiddleware(_no_such_file)
        self.pages = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = ANY_VERSION.fullmatch(request.path_info)
        if not asked:
            return self.pages(request)
        current = request.path_info.startswith(self.files.static_prefix)
        request.path_info = self.files.static_prefix + asked[1]
        response: HttpResponseBase = async_to_sync(self.files)(request)
        if current and response.status_code < 400 and not self.files.use_finders:
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response
