"""The translations that scripts use: built once, compressed, and kept by browsers for good."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog


@dataclass(frozen=True)
class Catalogue:
    script: bytes
    gzipped: bytes
    version: str


@cache
def catalogue(language: str) -> Catalogue:
    # Naming our own package leaves out the admin's script strings.
    with translation.override(language):
        script = JavaScriptCatalog(packages=["cardclub"]).get(HttpRequest()).content
    return Catalogue(script, gzip.compress(script), hashlib.sha256(script).hexdigest()[:12])


def catalogue_url(language: str) -> str:
    """An address that changes whenever the translations do."""
    return f"{reverse('javascript-catalog')}?language={language}&v={catalogue(language).version}"


@require_safe
def script_catalogue(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("language", "")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    current = catalogue(language)
    compress = re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
    lasting = asked == language and request.GET.get("v") == current.version
    return HttpResponse(
        current.gzipped if compress else current.script,
        content_type="text/javascript; charset=utf-8",
        headers={
            "Cache-Control": "private, max-age=31536000, immutable" if lasting else "no-cache",
            "Content-Language": language,
            "Vary": "Accept-Encoding",
            **({"Content-Encoding": "gzip"} if compress else {}),
        },
    )
