"""The staff's page for the lobby's announcement."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.views.access import for_staff, posted
from games.actions import announcements
from games.queries import club_news
from games.refusals import Refusal
from games.wording.durations import DAY, duration
from games.wording.markdown import as_html


def _spans() -> list[tuple[object, str]]:
    days = [(count, duration(count * DAY)) for count in (1, 3, 7, 14, 30)]
    return [("", gettext("Until it is taken down")), *days]


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        help_text=_("You can write **bold**, lists, and [links](https://example.org)."),
        widget=forms.Textarea({"rows": 5}),
    )
    days = forms.TypedChoiceField(
        label=_("How long it stays"), choices=_spans, coerce=int, empty_value=None, required=False
    )
    notify = forms.BooleanField(label=_("Send it to every member as a notice"), required=False)
    post = forms.BooleanField(label=_("Post it in the club’s channel"), required=False)


@for_staff
def announcement(request: HttpRequest, staff: Member) -> HttpResponse:
    if "unpin" in request.POST:
        announcements.unpin()
        messages.success(request, gettext("The announcement is taken down."))
        return redirect("announcement")
    pinned = club_news.announcement()
    form = AnnouncementForm(posted(request), initial={"text": pinned and pinned.text})
    if form.is_valid():
        try:
            announcements.pin(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error("text", refusal.detail)
        else:
            messages.success(request, gettext("The announcement is pinned in the lobby."))
            return redirect("announcement")
    context = {
        "form": form,
        "pinned": pinned,
        "html": pinned and as_html(pinned.text),
        "has_channel": bool(settings.CHANNEL_URLS),
    }
    return render(request, "staff/announcement.html", context)
