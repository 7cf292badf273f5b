"""The health addresses."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardclub import health


@never_cache
@require_safe
def playable(request: HttpRequest) -> HttpResponse:
    return _verdict(health.playable_checks())


@never_cache
@require_safe
def well(request: HttpRequest) -> HttpResponse:
    checks = health.all_checks()
    backups_known = any(check.title == "Database" and check.ok for check in checks)
    return _verdict(checks, backup_age_seconds=health.last_backup_age() if backups_known else None)


def _verdict(checks: list[health.Check], **more: object) -> HttpResponse:
    """Anybody may ask, so this says which check fails and not why."""
    ok = all(check.ok for check in checks)
    found = {check.title.lower(): check.ok for check in checks}
    return JsonResponse({"ok": ok, "checks": found, **more}, status=200 if ok else 503)
