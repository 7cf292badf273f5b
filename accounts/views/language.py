"""Picking a language, from the foot of any page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n

from accounts.models import Member


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view sets the cookie; a member's choice also follows them to other devices."""
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        # Django would look on disk for any code at all, and keep one that the club lacks.
        request.method = "GET"
    elif isinstance(request.user, Member):
        Member.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)
