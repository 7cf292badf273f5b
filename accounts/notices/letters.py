"""A mail, in text and HTML, from one notice or a bundle of turns."""

import hashlib
from collections.abc import Sequence
from email.utils import formataddr, parseaddr
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from accounts.club import club_settings
from accounts.models import Notice
from accounts.notices.kinds import TURN, speaking_to, words_for
from accounts.notices.unsubscribe import unsubscribe_url

LONGEST_LINE = 998


class ClubMail(EmailMultiAlternatives):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_FROM_IS_GIVEN:
            # Staff can rename the club while it runs.
            name = " ".join(club_settings().name.split())
            self.from_email = formataddr((name, parseaddr(self.from_email)[1]))

    def message(self, **options: Any) -> Any:
        # Python would fold a long List-Unsubscribe straight after its colon, which some DKIM
        # signers get wrong.
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def write_letter(notices: Sequence[Notice], listed: Sequence[Notice]) -> EmailMultiAlternatives:
    """The mail that delivers `notices`. It tells of all that are `listed`."""
    first = notices[0]
    member = first.member
    unsubscribe = unsubscribe_url(member, first.kind)
    with speaking_to(member):
        items = [(words_for(notice), through_sign_in(notice.url)) for notice in listed]
        subject = items[0][0].title if len(items) == 1 else _bundle_title(len(items))
        context = {
            "club_name": club_settings().name,
            "subject": subject,
            "items": items,
            "note": _note(first),
            "settings_url": settings.CLUB_URL + reverse("notice-settings"),
            "unsubscribe_url": unsubscribe,
        }
        letter = ClubMail(
            " ".join(subject.split()),
            render_to_string("mail/notice.txt", context),
            to=[member.email],
            headers={
                **headers_for(notices),
                "List-Unsubscribe": f"<{unsubscribe}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            },
        )
        letter.attach_alternative(render_to_string("mail/notice.html", context), "text/html")
    return letter


def through_sign_in(path: str) -> str:
    """The sign-in page passes a member who is signed in straight on.

    A plain link would show a signed-out player their own public table as an onlooker.
    """
    return f"{settings.CLUB_URL}{reverse(settings.LOGIN_URL)}?next={quote(path)}"


def _bundle_title(count: int) -> str:
    title = ngettext("Your turn in %(count)d match", "Your turn in %(count)d matches", count)
    return title % {"count": count}


def _note(notice: Notice) -> str:
    if notice.kind != TURN:
        return ""
    if notice.member.daily_digest:
        return gettext("This is your daily digest of the turns that you have not looked at.")
    return gettext("You get no more email about new turns until you have visited the club.")


def headers_for(notices: Sequence[Notice]) -> dict[str, str]:
    """A letter that is repeated after a crash has the same id, so a mailbox can drop the copy."""
    contents = [(notice.key, notice.created_at, notice.sent_at) for notice in notices]
    name = hashlib.sha256(repr(contents).encode()).hexdigest()[:32]
    return {"Message-ID": f"<{name}@{settings.MAIL_DOMAIN}>", "Auto-Submitted": "auto-generated"}
