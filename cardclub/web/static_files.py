"""Collecting and serving static files."""

import os
import re
import shutil
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponseBase
from servestatic.compress import Compressor
from servestatic.middleware import ServeStaticMiddleware

ANY_VERSION = re.compile(r"/static/(?:v-[0-9a-f]+/)?(.+)")


def _collect_static_files() -> None:
    """Copy and compress this version's files, unless that is done, and drop old versions."""
    root = Path(settings.STATIC_ROOT)
    if settings.SERVESTATIC_USE_FINDERS or root.exists():
        return
    settings.HOME.create()
    root.parent.mkdir(exist_ok=True)
    compressor = Compressor(use_brotli=False, quiet=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch, root.name)
        for finder in finders.get_finders():
            for name, storage in finder.list(["*.map"]):
                if not (copy := draft / name).exists():
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(storage.path(name), copy)
                    if compressor.should_compress(name) and not name.startswith("admin/"):
                        compressor.compress(str(copy))
        with suppress(OSError):  # Another web process may have got there first.
            draft.rename(root)
    # The version before this one stays, for a web process that has yet to be restarted.
    for old in sorted(set(root.parent.glob("v-*")) - {root}, key=os.path.getmtime)[:-1]:
        shutil.rmtree(old, ignore_errors=True)


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Also answers for other versions, which a page opened before an upgrade still asks for."""

    def __init__(self, get_response: Callable[[HttpRequest], Awaitable[HttpResponseBase]]) -> None:
        _collect_static_files()
        super().__init__(get_response)
        self.get_response = get_response

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = ANY_VERSION.fullmatch(request.path_info)
        if not asked:
            return await self.get_response(request)
        current = request.path_info.startswith(self.static_prefix)
        request.path_info = self.static_prefix + asked[1]
        response: HttpResponseBase = await super().__call__(request)
        if current and response.status_code < 400 and not self.use_finders:
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response
