"""Mail about an account, and to the staff. Members cannot turn it off, as they can notices.

It waits in the outbox under a channel name of its own, and the worker sends it by the mail
channel. So it is retried, counted on the status page, pruned, and erased with its member.
"""

from datetime import datetime
from uuid import uuid4

from django.conf import settings
from django.utils import timezone, translation

from accounts.models import Member, Notice
from accounts.notices import attempts
from accounts.notices.account_letters import write_mail
from accounts.notices.attempts import DeliveryError
from accounts.notices.channels.mail import Mail
from accounts.notices.channels.smtp import AddressRefusedError
from accounts.notices.deadlines import is_expired
from accounts.notices.sending import run

CHANNEL = "account"
# About ten minutes. A server defers mail to a mistyped domain for days, and anybody can sign up
# with one: that must not set off the monitor.
MOST_ATTEMPTS_AT_ONE_ADDRESS = 7


def queue(
    member: Member,
    kind: str,
    address: str,
    language: str,
    destination: str | None = None,
    *,
    code: str = "",
    expires_at: datetime | None = None,
) -> Notice:
    """Queues a mail, replacing an unsent one of that kind and address: asking twice sends one.

    `kind` is a key of `LETTERS`. A `code` is shown in the mail, and is stored with it: give it
    an `expires_at`, after which the mail is not sent.
    """
    alike = member.notices.filter(channel=CHANNEL, kind=kind, params__address=address)
    alike.filter(state=Notice.State.WAITING).update(state=Notice.State.WITHDRAWN)
    now = timezone.now()
    return member.notices.create(
        channel=CHANNEL,
        kind=kind,
        key=f"{kind}:{uuid4().hex}",
        topic=CHANNEL,
        params={"address": address, "language": language, "destination": destination, "code": code},
        send_at=now,
        next_try_at=now,
        expires_at=expires_at,
    )


def language_of(member: Member) -> str:
    """The language for mail that somebody asks for on a page."""
    return member.language or translation.get_language() or settings.LANGUAGE_CODE


def send_due() -> None:
    # One lock for all mail, so that a server that hangs takes only one of the worker's slots.
    run(
        Notice.objects.filter(channel=CHANNEL).select_related("member"), Mail, _send, lock=Mail.name
    )


def _send(mail: Mail, notice: Notice) -> None:
    if is_expired(notice, timezone.now()):
        attempts.close(notice, Notice.State.EXPIRED)
        return
    if not attempts.claim(notice):
        return
    letter = write_mail(notice)
    if letter is None:
        attempts.close(notice, Notice.State.WITHDRAWN)
        return
    mail.connect()
    try:
        mail.post(letter)
    except DeliveryError as error:
        if isinstance(error, AddressRefusedError):
            error.final |= notice.attempts >= MOST_ATTEMPTS_AT_ONE_ADDRESS
        attempts.record_failure(notice, error)
    else:
        attempts.record_sent(notice)
        attempts.forget_host_faults()
