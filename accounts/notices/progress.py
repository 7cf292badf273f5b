"""The delivery status of a message, for the page of somebody who is waiting for it.

No page waits for a remote server. The worker sends, and the page polls until it is done.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Notice
from accounts.notices.channels.apprise import QuotaError
from accounts.notices.kinds import TEST

DELAYED_AFTER = timedelta(seconds=20)
SHOWN_FOR = timedelta(minutes=15)


@dataclass(frozen=True)
class DeliveryProgress:
    state: str
    """One of sending, delayed, sent and refused. The last two are final."""
    text: str
    """What the page shows. It never quotes the remote server."""


def follow(request: HttpRequest, notice: Notice) -> None:
    """Makes `{% notice_progress channel %}` show this notice's status in this session."""
    request.session[f"awaited_{notice.channel}"] = notice.pk


def forget(request: HttpRequest, channel: str) -> None:
    request.session.pop(f"awaited_{channel}", None)


def progress_of(request: HttpRequest, channel: str) -> DeliveryProgress | None:
    now = timezone.now()
    awaited = request.session.get(f"awaited_{channel}", 0)
    notice = Notice.objects.filter(pk=awaited, created_at__gt=now - SHOWN_FOR).first()
    if notice is None:
        return None
    if notice.state == Notice.State.WAITING:
        late = notice.error or now - notice.created_at > DELAYED_AFTER
        state = "delayed" if late else "sending"
    elif notice.state == Notice.State.SENT:
        state = "sent"
    elif notice.state == Notice.State.FAILED:
        state = "refused"
    else:
        return None
    words = _about_a_test(notice) if notice.kind == TEST else _about_mail(notice)
    return DeliveryProgress(state, words[state])


def _about_mail(notice: Notice) -> dict[str, str]:
    return {
        "sending": gettext("Sending the email to %(address)s…") % notice.params,
        "delayed": gettext(
            "The email is delayed. The club keeps trying, so you need not ask again."
        ),
        "sent": gettext("We sent a link to %(address)s.") % notice.params,
        "refused": gettext("The email could not be delivered. Check how the address is spelled."),
    }


def _about_a_test(notice: Notice) -> dict[str, str]:
    refused = gettext(
        "The test message did not get through. Try again, or disconnect and go through the "
        "steps once more."
    )
    if notice.error == QuotaError.WHY:
        refused = gettext(
            "The club has used its daily quota at ntfy. Try tomorrow, or choose another app."
        )
    return {
        "sending": gettext("Sending a test message…"),
        "delayed": gettext("The test message is taking longer than usual."),
        "sent": gettext("The test message is sent. Look for it in the app."),
        "refused": refused,
    }
