"""The SMTP backend, and the classification of a mail server's refusals."""

import re
import smtplib
import ssl
from collections.abc import Sequence
from email.charset import QP, Charset
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from accounts.notices import own_names
from accounts.notices.attempts import DeliveryError

# RFC 5321, 4.5.3.2.6. The server has the mail by then, so giving up sooner sends it twice.
SECONDS_AFTER_FINAL_DOT = 600

# Subject and detail of an enhanced status code (RFC 3463), at the start of a reply.
STATUS = re.compile(r"[245](\.\d+\.\d+)")
NO_SUCH_ADDRESS = {".1.1", ".1.2", ".1.3", ".1.6", ".1.10"}
# Postfix and Exim report these at RCPT, with whatever status their operator has chosen.
ABOUT_THE_CLUB = re.compile(r"\b(helo|ehlo|sender|client host)\b")
ABOUT_PERMISSION = re.compile(r"relay|authenticat|access denied|daily|sending|too many|rate limit")


class AddressRefusedError(DeliveryError):
    """The fault is the recipient's. Other mail gets through."""


class _Patient(smtplib.SMTP):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django passes the machine's name, which is often "localhost" or a container's id.
        kwargs["local_hostname"] = own_names.mail_greeting()
        super().__init__(*args, **kwargs)

    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(SECONDS_AFTER_FINAL_DOT)
        try:
            return super().data(msg)
        finally:
            if self.sock:
                self.sock.settimeout(self.timeout)


class _PatientOverTls(_Patient, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientOverTls if self.use_ssl else _Patient

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        # Django would send 8-bit bodies without declaring them, and a relay that recodes one
        # breaks its DKIM signature.
        seven_bit: Any = Charset("utf-8")
        seven_bit.body_encoding = QP
        for message in email_messages:
            message.encoding = seven_bit
        return super().send_messages(email_messages)


def reply_in(fault: Exception) -> tuple[int, str] | None:
    """The SMTP code and one-line text in the exception, if it holds a reply."""
    said: bytes | str
    if isinstance(fault, smtplib.SMTPRecipientsRefused):
        code, said = next(iter(fault.recipients.values()))
    elif isinstance(fault, smtplib.SMTPResponseException):
        code, said = fault.smtp_code, fault.smtp_error
    else:
        return None
    text = said.decode(errors="replace") if isinstance(said, bytes) else said
    return code, " ".join(text.split())


def explain_connection(fault: OSError) -> DeliveryError:
    reply = reply_in(fault)
    if reply:
        lasting = reply[0] >= 500
    else:
        lasting = isinstance(fault, ssl.SSLCertVerificationError | smtplib.SMTPNotSupportedError)
    said = f"{reply[0]} {reply[1]}" if reply else fault
    return DeliveryError(f"No connection to the mail server: {said}", host_fault=lasting)


def explain(fault: OSError, address: str) -> DeliveryError:
    """Classifies a failed send. Only a 5xx about this recipient or this message is final.

    The operator can fix the rest.
    """
    reply = reply_in(fault)
    if reply is None:
        return DeliveryError(f"The mail server did not take the mail: {fault}")
    # The address is left out: it is the member's to choose, and the words go to the log.
    code, text = reply[0], re.sub(re.escape(address), "…", reply[1], flags=re.IGNORECASE)
    status = found[1] if (found := STATUS.match(text)) else ""
    lasting = code >= 500
    if _is_about_recipient(fault, code, status, text.lower()):
        why = f"The mail server refused the address: {code} {text}"
        return AddressRefusedError(why, final=lasting)
    why = f"The mail server did not take the mail: {code} {text}"
    if isinstance(fault, smtplib.SMTPDataError) and (status.startswith(".6.") or status == ".3.4"):
        return DeliveryError(why, final=lasting)  # Its content or its size.
    return DeliveryError(why, host_fault=lasting)


def _is_about_recipient(fault: OSError, code: int, status: str, text: str) -> bool:
    if isinstance(fault, smtplib.SMTPSenderRefused) or ABOUT_THE_CLUB.search(text):
        return False
    if status in NO_SUCH_ADDRESS:
        return True
    if not isinstance(fault, smtplib.SMTPRecipientsRefused) or code in (421, 530):
        return False
    if ABOUT_PERMISSION.search(text):
        return False
    return "recipient" in text or not status.startswith((".3.", ".4.5", ".7.", ".1.7", ".1.8"))
