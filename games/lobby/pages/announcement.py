"""The staff's page for the lobby's announcement."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.views.access import for_staff, posted
from games.lobby import announcements, club_news
from games.models import Announcement
from games.refusals import Refusal
from games.wording.durations import DAY, duration
from games.wording.markdown import as_html


def _spans(pinned: Announcement | None) -> list[tuple[object, str]]:
    spans: list[tuple[object, str]] = [("", gettext("Until it is taken down"))]
    if pinned and pinned.ends_at:
        time = date_format(timezone.localtime(pinned.ends_at), gettext("D j M H:i"))
        spans.insert(0, (announcements.SAME_END, gettext("Until %(time)s") % {"time": time}))
    return spans + [(count, duration(count * DAY)) for count in (1, 3, 7, 14, 30)]


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        help_text=_("You can write **bold**, lists, and [links](https://example.org)."),
        widget=forms.Textarea({"rows": 5}),
    )
    notify = forms.BooleanField(label=_("Send it to every member as a notice"), required=False)
    post = forms.BooleanField(label=_("Post it in the club’s channel"), required=False)

    def __init__(self, data: Any, pinned: Announcement | None) -> None:
        spans = _spans(pinned)
        super().__init__(data, initial={"text": pinned and pinned.text, "days": spans[0][0]})
        self.fields["days"] = forms.TypedChoiceField(
            label=gettext("How long it stays"),
            choices=spans,
            coerce=lambda days: days if days == announcements.SAME_END else int(days),
            empty_value=None,
            required=False,
        )


@for_staff
def announcement(request: HttpRequest, staff: Member) -> HttpResponse:
    if "unpin" in request.POST:
        announcements.unpin()
        messages.success(request, gettext("The announcement is taken down."))
        return redirect("announcement")
    pinned = club_news.announcement()
    form = AnnouncementForm(posted(request), pinned)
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
    return render(request, "lobby/announcement.html", context)
