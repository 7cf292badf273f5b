"""The test mail, and what to put right when the mail server does not take it."""

import smtplib
import ssl
from contextlib import suppress
from email.utils import make_msgid

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import Error, connection

from accounts.club import club_settings
from accounts.links import club_link
from accounts.notices import attempts, own_names
from accounts.notices.channels import smtp
from accounts.notices.letters import ClubMail
from cardclub.health import Check, first_line

SCHEMES = "Port 465 usually needs smtp+ssl:// in EMAIL_URL, and port 587 smtp+tls://."
LOGIN = "Check the user name and password in EMAIL_URL."
REFUSED = (
    "The server refuses the club, not the address. Check CARDCLUB_MAIL_FROM, "
    "CARDCLUB_MAIL_GREETING, the sign-in in EMAIL_URL, and the account's quota."
)
# The advice of the first class that matches the error is shown.
ADVICE: dict[type[Exception], str] = {
    smtplib.SMTPAuthenticationError: LOGIN,
    smtplib.SMTPSenderRefused: f"{LOGIN} CARDCLUB_MAIL_FROM must be an address of that account.",
    smtplib.SMTPNotSupportedError: SCHEMES,
    smtplib.SMTPServerDisconnected: SCHEMES,
    smtplib.SMTPException: "",
    ssl.SSLCertVerificationError: (
        "EMAIL_URL must name the host as its certificate does. "
        "To trust a certificate of your own, set SSL_CERT_FILE."
    ),
    ssl.SSLError: SCHEMES,
    Exception: "Check the host and port in EMAIL_URL, and that no firewall blocks them.",
}


def send_test_mail(address: str) -> Check:
    """Sent at once, not through the outbox, so that the mail server's own answer is seen."""
    address = address.strip()
    if not settings.SENDS_MAIL:
        return Check("Test mail", False, "EMAIL_URL is not set, so the club sends no mail.")
    try:
        validate_email(address)
        mail = ClubMail(
            f"A test from {club_settings().name}",
            f"Mail from {club_link('/')} reaches you.",
            to=[address],
            headers={"Message-ID": make_msgid(domain=own_names.mail_domain())},
        )
        _free_the_database_connection()
        mail.send()
    except ValidationError:
        return Check("Test mail", False, f"{address!r} is not an email address.")
    except (OSError, ValueError) as error:
        server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
        reply = smtp.reply_in(error)
        answer = f"{reply[0]} {reply[1]}" if reply else first_line(error)
        detail = f"{server} did not take it ({answer}). {_advice(error, address)}"
        return Check("Test mail", False, detail.strip())
    with suppress(Error):  # `doctor` also runs while the database is down.
        attempts.forget_host_faults()
    return Check("Test mail", True, f"The mail server took it for {address}.")


def _free_the_database_connection() -> None:
    """The web process has few, and the mail server may hang."""
    if not connection.in_atomic_block:
        connection.close()


def _advice(error: Exception, address: str) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
        refusal = smtp.explain(error, address)
        return REFUSED if refusal.host_fault else ""
    return next(words for kind, words in ADVICE.items() if isinstance(error, kind))
