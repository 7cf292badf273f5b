"""allauth's views, with the club's redirects and handling of guests."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailConfirmationHMAC
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.invitations import inviter_of
from accounts.links import with_next
from accounts.models import Member
from accounts.sign_in import people
from accounts.sign_in.ways_in import can_sign_in_again
from accounts.views.access import destination
from accounts.views.codes import sign_in
from accounts.views.credentials import say_password_changed
from accounts.views.keep_account import say_kept


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if request.user.is_authenticated:
            # That page redirects anybody who is not a guest.
            return redirect(with_next(reverse("keep-account"), destination(request)))
        return super().dispatch(request)

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(inviter=inviter_of(self.request), **kwargs)

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Somebody has just taken the name or the address. Validating again shows which.
            form.full_clean()
            return super().form_valid(form) if form.is_valid() else self.form_invalid(form)


class ConfirmAddressView(allauth.ConfirmEmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, key: str) -> Any:
        confirmation = EmailConfirmationHMAC.from_key(key)
        if confirmation is None:
            # The link was already used. Show the page that explains this, not allauth's 404.
            return redirect(with_next(request.path, destination(request)))
        member = confirmation.email_address.user
        was_guest = member.is_guest
        response = super().post(request, key=key)
        member.refresh_from_db()
        if not was_guest or member.is_guest:
            return response
        # The address is this member's only way in, and they have just shown that it is theirs.
        if not request.user.is_authenticated:
            sign_in(request, member)
        if request.user == member:
            say_kept(request, member)
        return redirect(destination(request) or "/")

    def logout_other_user(self, confirmation: Any) -> None:
        """Does nothing. allauth would sign out the current user, who may have no way back in."""

    def get_redirect_url(self) -> str:
        if self.request.user.is_authenticated:
            own = self.request.user == self.object.email_address.user
            return destination(self.request) or (reverse("account_email") if own else "/")
        return with_next(reverse("account_login"), destination(self.request))


class ResetPasswordView(allauth.PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        return with_next(reverse("account_reset_password_done"), destination(self.request))


class ChoosePasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Does nothing. allauth would sign out the current user as soon as the link is opened."""

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        say_password_changed(self.request, form.ended)
        return response


class SignOutView(allauth.LogoutView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if request.user.is_authenticated and len(people.people_of(request)) > 1:
            return redirect("remove-person", request.user.pk)
        return super().dispatch(request)

    def post(self, request: HttpRequest) -> Any:
        member = request.user
        stranded = isinstance(member, Member) and not can_sign_in_again(member)
        if stranded and "anyway" not in request.POST:
            return redirect("account_logout")
        return super().post(request)


def mail_sent(request: HttpRequest, template: str) -> HttpResponse:
    """Tells the user to check their inbox, with links to sign in and to sign up again."""
    onward = destination(request)
    context = {
        "login_url": with_next(reverse("account_login"), onward),
        "signup_url": with_next(reverse("account_signup"), onward),
    }
    return render(request, template, context)
