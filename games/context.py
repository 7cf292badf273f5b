"""What the header of every page shows."""

from django.conf import settings
from django.http import HttpRequest


def header(request: HttpRequest) -> dict[str, object]:
    return {"club_name": settings.CLUB_NAME}
