"""The mail channel, which reuses one connection until it fails. Account mail uses it too."""

from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Notice
from accounts.notices import attempts, turn_mail
from accounts.notices.attempts import DeliveryError
from accounts.notices.channels import smtp
from accounts.notices.channels.base import Channel
from accounts.notices.kinds import TURN
from accounts.notices.letters import write_letter


class Mail(Channel):
    name = "mail"
    label = _("Email")

    def __init__(self) -> None:
        self.connection = get_connection()
        # A server that is down is waited for once in a run, not once for each notice.
        self.outage: DeliveryError | None = None

    @classmethod
    def is_offered(cls, member: Member) -> bool:
        may_add_address = not (member.is_guest or member.is_demo)
        return settings.SENDS_MAIL and (may_add_address or cls.reaches(member))

    @classmethod
    def destinations(cls, member: Member) -> QuerySet[Any]:
        confirmed: QuerySet[Any] = EmailAddress.objects.filter(
            user=member, email=member.email, verified=True
        )
        return confirmed if settings.SENDS_MAIL and not member.is_demo else confirmed.none()

    def send(self, notice: Notice) -> None:
        is_turn = notice.kind == TURN
        notices = turn_mail.gather(notice) if is_turn else [notice]
        if not notices:
            return
        # Connecting is the slow part. It comes first, so that a move made meanwhile still counts.
        self.connect()
        notices = [each for each in notices if attempts.claim(each)]
        if not notices:
            return
        try:
            self.post(write_letter(notices, turn_mail.to_list(notices) if is_turn else notices))
        except DeliveryError as error:
            for each in notices:
                attempts.record_failure(each, error)
            return
        if is_turn:
            turn_mail.record_mailed(notices)
        else:
            attempts.record_sent(notice)
        attempts.forget_host_faults()

    def close(self) -> None:
        with suppress(OSError):
            self.connection.close()

    def connect(self) -> None:
        if self.outage:
            return
        try:
            self.connection.open()
        except OSError as fault:
            self.outage = smtp.explain_connection(fault)
            self.close()

    def post(self, letter: EmailMessage) -> None:
        if self.outage:
            raise self.outage
        try:
            self.connection.send_messages([letter])
        except OSError as fault:
            self.close()
            raise smtp.explain(fault, letter.to[0]) from fault
        except ValueError as fault:
            why = "The address cannot be written in a mail."
            raise smtp.AddressRefusedError(why, final=True) from fault
