"""What makes the club an installable web app, which push needs on an iPhone."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.club import club_settings

FELT_DEEP = "#0b2a1f"
ICON_BACKGROUND = "#1a5a40"


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    app = {
        "id": "/",
        "name": club_settings().name,
        "short_name": club_settings().name,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": FELT_DEEP,
        "background_color": ICON_BACKGROUND,
        "icons": [
            {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the service worker. It is not a static file, as it needs a fixed URL at the root."""
    script = Path(str(finders.find("js/service-worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
