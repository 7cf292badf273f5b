"""Send notices by mail, over one connection for as long as it works."""

import smtplib
from contextlib import suppress

from django.core.mail import EmailMessage, get_connection

from accounts.models import Notice
from accounts.notices import attempts, turn_mail
from accounts.notices.attempts import DeliveryError
from accounts.notices.kinds import Kind
from accounts.notices.letters import write_letter


class MailSender:
    def __init__(self) -> None:
        self.connection = get_connection()
        # A server that is down is waited for once in a run, not once for each notice.
        self.outage: DeliveryError | None = None

    def send(self, notice: Notice) -> None:
        is_turn = notice.kind == Kind.YOUR_TURN
        notices = turn_mail.gather(notice) if is_turn else [notice]
        if not notices:
            return
        # Connecting is the slow part. It comes first, so that a move made meanwhile still counts.
        self.connect()
        notices = [each for each in notices if attempts.claim(each)]
        if not notices:
            return
        try:
            self.post(write_letter(notices))
        except DeliveryError as error:
            for each in notices:
                attempts.record_failure(each, error)
            return
        if is_turn:
            turn_mail.record_mailed(notices)
        else:
            attempts.record_sent(notice)

    def close(self) -> None:
        with suppress(OSError):
            self.connection.close()

    def connect(self) -> None:
        if self.outage:
            return
        try:
            self.connection.open()
        except OSError as fault:
            self.outage = DeliveryError(f"No connection to the mail server: {fault}")
            self.close()

    def post(self, letter: EmailMessage) -> None:
        if self.outage:
            raise self.outage
        try:
            self.connection.send_messages([letter])
        except ValueError as fault:
            raise DeliveryError("The address cannot be written in a mail.", final=True) from fault
        except OSError as fault:
            self.close()
            raise _explain(fault) from fault


def _explain(fault: OSError) -> DeliveryError:
    """Only a 5xx to this recipient or this letter is final. The rest the host can put right."""
    if isinstance(fault, smtplib.SMTPRecipientsRefused):
        code, _ = next(iter(fault.recipients.values()))
        return DeliveryError(f"The mail server refused the address ({code}).", final=code >= 500)
    final = isinstance(fault, smtplib.SMTPDataError) and fault.smtp_code >= 500
    return DeliveryError(f"The mail server did not take the mail: {fault}", final=final)
