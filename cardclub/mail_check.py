"""The test mail, and what to put right when the mail server does not take it."""

import smtplib
import ssl

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.core.validators import validate_email

from cardclub.health import Check, first_line

SCHEMES = "Port 465 usually needs smtp+ssl:// in EMAIL_URL, and port 587 smtp+tls://."
LOGIN = "Check the user name and password in EMAIL_URL."
# The first that fits is given.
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
        send_mail(
            f"A test from {settings.CLUB_NAME}",
            f"Mail from {settings.CLUB_URL}/ reaches you.",
            None,
            [address],
        )
    except ValidationError:
        return Check("Test mail", False, f"{address!r} is not an email address.")
    except (OSError, ValueError) as error:
        server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
        advice = next(words for kind, words in ADVICE.items() if isinstance(error, kind))
        detail = f"{server} did not take it ({_answer(error)}). {advice}"
        return Check("Test mail", False, detail.strip())
    return Check("Test mail", True, f"The mail server took it for {address}.")


def _answer(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, said = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, said = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        return first_line(error)
    text = said.decode(errors="replace") if isinstance(said, bytes) else said
    return " ".join([str(code), *text.split()])
