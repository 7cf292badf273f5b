"""A mail, in text and HTML, from one notice or a bundle of turns."""

import hashlib
from collections.abc import Sequence
from email.charset import Charset
from email.header import Header
from email.utils import formataddr
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from accounts.club import club_settings
from accounts.links import link_for_others
from accounts.models import Notice
from accounts.notices import own_names
from accounts.notices.kinds import TURN, speaking_to, words_for
from accounts.notices.unsubscribe import unsubscribe_url
from accounts.text import one_line

LONGEST_LINE = 998
# A mail program decodes what follows this in a header (RFC 2047). Python leaves an ASCII header as
# it is, so text that holds it must itself be encoded to be shown as it was typed.
ENCODED_WORD = "=?"


class ClubMail(EmailMultiAlternatives):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subject = one_line(str(self.subject))
        if not settings.MAIL_FROM_IS_GIVEN:
            # Staff can rename the club while it runs.
            name = one_line(club_settings().name)
            if ENCODED_WORD in name:
                name = Charset("utf-8").header_encode(name)
            self.from_email = formataddr((name, own_names.sender()))

    def message(self, **options: Any) -> Any:
        message = super().message(**options)
        if ENCODED_WORD in self.subject:
            message.replace_header("Subject", Header(str(self.subject), "utf-8").encode())
        # Python would fold a long List-Unsubscribe straight after its colon, which some DKIM
        # signers get wrong.
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def write_letter(notices: Sequence[Notice], listed: Sequence[Notice]) -> EmailMultiAlternatives:
    """The mail that delivers `notices`. Its body describes every notice in `listed`."""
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
            "settings_url": link_for_others(reverse("notice-settings")),
            "unsubscribe_url": unsubscribe,
        }
        headers = headers_for(notices)
        if unsubscribe:
            headers["List-Unsubscribe"] = f"<{unsubscribe}>"
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        letter = ClubMail(
            subject,
            render_to_string("mail/notice.txt", context),
            to=[member.email],
            headers=headers,
        )
        letter.attach_alternative(render_to_string("mail/notice.html", context), "text/html")
    return letter


def through_sign_in(path: str) -> str:
    """A link to `path` through the sign-in page, which redirects a signed-in member at once.

    A plain link would show a signed-out player their own public table as an onlooker.
    """
    return link_for_others(f"{reverse(settings.LOGIN_URL)}?next={quote(path)}")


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
    """The mail's headers. One resent after a crash keeps its id, so a mailbox can drop the copy."""
    contents = [(notice.key, notice.created_at, notice.sent_at) for notice in notices]
    name = hashlib.sha256(repr(contents).encode()).hexdigest()[:32]
    return {"Message-ID": f"<{name}@{own_names.mail_domain()}>", "Auto-Submitted": "auto-generated"}
