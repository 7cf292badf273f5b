"""Pages that js/live-regions.js keeps current, by fetching their content without the frame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers


def render_live(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    """Renders a template that extends `frame`, which is bare when the page refreshes itself."""
    frame = "parts/bare.html" if "X-Live-Regions" in request.headers else "base.html"
    response = render(request, template, {**context, "frame": frame})
    # The back button must not bring back old tables, or the hash of a seed that has been used.
    add_never_cache_headers(response)
    return response
