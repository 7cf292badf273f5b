"""Where allauth takes the club's words and decisions."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows.login import clear_authentication_records
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.invitations import may_sign_up
from accounts.links import club_link, password_link, with_next
from accounts.mail import account_mail
from accounts.models import Member

logger = logging.getLogger(__name__)

LONGEST_NEXT = 500
ADDRESS_TAKEN = _("Another account has this address.")
# allauth's other messages are left out: they say what the next page shows anyway.
MESSAGES = {
    "account/messages/email_confirmed.txt": _("Your address is confirmed."),
    "account/messages/email_confirmation_failed.txt": ADDRESS_TAKEN,
    "account/messages/password_changed.txt": _("Your password is changed."),
}


class ClubAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("The address or the password is wrong."),
        "email_taken": ADDRESS_TAKEN,
        "too_many_login_attempts": _(
            "Too many wrong passwords. Wait ten minutes, or choose a new password."
        ),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def is_ajax(self, request: HttpRequest) -> bool:
        # allauth would otherwise answer in JSON, an interface that the club does not offer.
        return False

    def is_safe_url(self, url: str) -> bool:
        # Django takes a bare word for a view's name, and fails when there is none.
        return (
            "/" in url
            and len(url) <= LONGEST_NEXT
            and url_has_allowed_host_and_scheme(url, self.request.get_host())
        )

    def login(self, request: HttpRequest, user: Member) -> None:
        super().login(request, user)
        # The record holds the address, which would outlive a deleted account in its sessions.
        clear_authentication_records(request)

    def set_password(self, user: Member, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # allauth minds only confirmed addresses, but every member's address is unique.
        holders = Member.objects.filter(email=email_address.email)
        if holders.exclude(pk=email_address.user_id).exists():
            messages.error(request, ADDRESS_TAKEN)
            return False
        return bool(super().confirm_email(request, email_address))

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template in MESSAGES:
            messages.add_message(request, level, MESSAGES[message_template])

    def respond_email_verification_sent(
        self, request: HttpRequest, user: Member | None
    ) -> HttpResponse:
        return redirect(self._onward(reverse("account_email_verification_sent")))

    def get_email_confirmation_url(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC
    ) -> str:
        return self._onward(
            club_link(reverse("account_confirm_email", args=[emailconfirmation.key]))
        )

    def send_password_reset_mail(self, user: Member, email: str, context: dict[str, Any]) -> None:
        link = self._onward(password_link(user))
        self.send_mail("password_reset_key", email, {"password_reset_url": link})

    def send_account_already_exists_mail(self, email: str) -> None:
        link = self._onward(club_link(reverse("account_reset_password")))
        self.send_mail("account_already_exists", email, {"password_reset_url": link})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        chosen = Member.objects.filter(email=email).values_list("language", flat=True).first()
        with translation.override(chosen or translation.get_language()):
            mail = account_mail(template_prefix.rpartition("/")[2], email, context)
        try:
            mail.send()
        except (OSError, ValueError) as error:
            logger.error("An account email could not be sent: %r", error)
            failure = _("The club could not send the email. Try again in a few minutes.")
            messages.error(self.request, failure)

    def _onward(self, link: str) -> str:
        """A mailed link may be opened in another browser, so it carries the destination."""
        return with_next(link, get_next_redirect_url(self.request))
