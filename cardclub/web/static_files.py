"""Collecting and serving static files."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound
from servestatic.middleware import ServeStaticMiddleware
from servestatic.responders import StaticFile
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


def _read_whole(file: StaticFile, request: HttpRequest) -> HttpResponse:
    """The files are small. ServeStatic would start a thread for each, and stream it from there."""
    found = file.get_response(request.method, request.META)
    with found.file or BytesIO() as body:
        response = HttpResponse(body.read(), status=found.status)
    del response["Content-Type"]
    for name, value in found.headers:
        if value is not None:
            response[name] = value
    return response


class StaticFilesMiddleware:
    """Also answers for other versions, which a page opened before an upgrade still asks for.

    For a static file it runs on the event loop, so it and the middleware above it make no query.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        _collect_static_files()
        self.index = ServeStaticMiddleware(sync_to_async(get_response))  # For its list of files.
        self.pages = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked, index = ANY_VERSION.fullmatch(request.path_info), self.index
        if not asked:
            return self.pages(request)
        path = index.static_prefix + asked[1]
        file = index.find_file(path) if index.autorefresh else index.files.get(path)
        if file is None:
            return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")
        response = _read_whole(file, request)
        if path == request.path_info and response.status_code < 400 and not index.use_finders:
            response["Cache-Control"] = "max-age=31536000, public, immutable"
            # A file that never changes is never asked about again, and a table has some 80 of them.
            del response["ETag"], response["Last-Modified"]
        return response
