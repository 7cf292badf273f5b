"""Account email goes at once or with the worker's next round, and is tried again if that fails.

It waits in the notices' table under a channel of its own, so it is retried on their timetable,
counted on the status page, pruned, and erased with its member.
"""

from contextlib import closing
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from uuid import uuid4

from django.utils import timezone

from accounts.mail.letters import write_mail
from accounts.models import Member, Notice
from accounts.notices import attempts
from accounts.notices.attempts import DeliveryError
from accounts.notices.kinds import Channel
from accounts.notices.mail import MailSender
from accounts.notices.sending import work_through

CHANNEL = "account"
# About ten minutes. A server answers "later" for days to a mistyped domain, and anybody can sign
# up with one: that must not set off the monitor.
MOST_ATTEMPTS_AT_ONE_ADDRESS = 7


class AccountMailSender(MailSender):
    def send(self, notice: Notice) -> None:
        if not attempts.claim(notice):
            return
        try:
            mail = write_mail(notice.member, notice.kind, **notice.params)
            if mail is None:
                attempts.close(notice, Notice.State.WITHDRAWN)
                return
            self.connect()
            self.post(mail)
        except DeliveryError as error:
            if isinstance(error.__cause__, SMTPRecipientsRefused):
                error.final |= notice.attempts >= MOST_ATTEMPTS_AT_ONE_ADDRESS
            attempts.record_failure(notice, error)
        else:
            attempts.record_sent(notice)


def queue(
    member: Member,
    kind: str,
    address: str,
    language: str,
    destination: str | None = None,
    *,
    delay: timedelta = timedelta(),
) -> Notice:
    """It takes the place of a like one that still waits, so asking twice brings one email."""
    alike = member.notices.filter(channel=CHANNEL, kind=kind, params__address=address)
    alike.filter(state=Notice.State.WAITING).update(state=Notice.State.WITHDRAWN)
    now = timezone.now()
    return member.notices.create(
        channel=CHANNEL,
        kind=kind,
        key=f"{kind}:{uuid4().hex}",
        topic=CHANNEL,
        params={"address": address, "language": language, "destination": destination},
        send_at=now,
        next_try_at=now + delay,
    )


def send_now(
    member: Member, kind: str, address: str, language: str, destination: str | None = None
) -> str:
    """Make the first attempt, and give the notice's state after it."""
    # The delay keeps the worker from making that attempt too.
    notice = queue(member, kind, address, language, destination, delay=attempts.LEASE)
    with closing(AccountMailSender()) as sender:
        sender.send(notice)
    notice.refresh_from_db(fields=["state"])
    return notice.state


def send_due() -> None:
    # One lock for all mail, so that a server that hangs takes only one of the worker's slots.
    work_through(CHANNEL, AccountMailSender, AccountMailSender.send, lock=Channel.MAIL)
