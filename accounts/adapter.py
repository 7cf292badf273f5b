"""The club's allauth adapter: its messages, redirects, and rules for addresses and mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.stages import EmailVerificationStage
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.addresses import end_mailed_links
from accounts.invitations import may_sign_up
from accounts.links import with_next
from accounts.membership import keep_guest
from accounts.models import Member
from accounts.notices import progress
from accounts.notices.account_mail import language_of, queue
from accounts.sign_in import guesses, people, sessions
from accounts.visitors import note, notes_of

LONGEST_NEXT = 500
ADDRESS_TAKEN = _("Another account has this address.")
# allauth's other messages are left out: they say what the next page shows anyway.
MESSAGES = {
    "account/messages/email_confirmed.txt": _("Your address is confirmed."),
    "account/messages/email_confirmation_failed.txt": ADDRESS_TAKEN,
}


class AddressStage(EmailVerificationStage):  # type: ignore[misc]
    def handle(self) -> Any:
        return super().handle() if not self.login.user or self.login.user.email else (None, True)


class ClubAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("The address or the password is wrong."),
        "username_password_mismatch": _("The name or the password is wrong."),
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
            and "\0" not in url  # Mails and reports store it, and PostgreSQL takes no NUL.
            and url_has_allowed_host_and_scheme(url, self.request.get_host())
        )

    def get_login_stages(self) -> list[str]:
        # allauth's own list would ask for a passkey after the password, as a second step.
        return ["accounts.adapter.AddressStage"]

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth gives only the address when a new password is to lift a lock-out.
        return str(credentials.get("counter") or credentials.get("email", ""))

    def post_login(self, request: HttpRequest, user: Member, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        guesses.remember_browser(response, user)
        if notes_of(request).get("newcomer_goes_to"):
            note(request, newcomer_goes_to="")
        return response

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        onward = notes_of(request).get("newcomer_goes_to")
        return str(onward or super().get_login_redirect_url(request))

    def login(self, request: HttpRequest, user: Member) -> None:
        people.make_room(request, user)
        is_new_device = user.last_login is not None and request.user != user
        super().login(request, user)
        people.welcome(request)
        if is_new_device:
            sessions.tell_of_new_device(request, user)
        # allauth's record of the sign-in holds the address, which would outlive a deleted account.
        request.session.pop(AUTHENTICATION_METHODS_SESSION_KEY, None)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # allauth checks only confirmed addresses, but every member's address must be unique.
        holders = Member.objects.with_address(email_address.email)
        member = email_address.user
        if member.email != email_address.email and holders.exclude(pk=member.pk).exists():
            messages.error(request, ADDRESS_TAKEN)
            return False
        if not super().confirm_email(request, email_address):
            return False
        end_mailed_links(member)
        keep_guest(member)
        return True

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
        onward = get_next_redirect_url(request)
        return redirect(with_next(reverse("account_email_verification_sent"), onward))

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        wanted = emailconfirmation.email_address
        self._send_awaited(wanted.user, "email_confirmation", wanted.email)

    def send_password_reset_mail(self, user: Member, email: str, context: dict[str, Any]) -> None:
        # Its progress is not shown, as that would tell who is a member.
        destination = get_next_redirect_url(self.request)
        queue(user, "password_reset_key", user.email, language_of(user), destination)

    def send_account_already_exists_mail(self, email: str) -> None:
        if member := Member.objects.with_address(email).first():
            self._send_awaited(member, "account_already_exists", email)

    def send_notification_mail(
        self,
        template_prefix: str,
        user: Member,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        if settings.SENDS_MAIL and (email or user.email):
            kind = template_prefix.rpartition("/")[2]
            queue(user, kind, email or user.email, language_of(user))

    def _send_awaited(self, member: Member, kind: str, address: str) -> None:
        """Sends mail that the user is waiting for, and warns them if it is delayed or refused."""
        destination = get_next_redirect_url(self.request)
        notice = queue(member, kind, address, language_of(member), destination)
        progress.follow(self.request, notice)
