"""allauth's views, where the club needs them to lead somewhere else."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailConfirmationHMAC
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.invitations import inviter_of
from accounts.links import with_next
from accounts.views.access import destination


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if request.user.is_authenticated:
            # It sends on anybody who is not a guest.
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
        if EmailConfirmationHMAC.from_key(key) is None:
            # The link was already used. Show the page that explains this, not allauth's 404.
            return redirect(with_next(request.path, destination(request)))
        return super().post(request, key=key)

    def get_redirect_url(self) -> str:
        if self.request.user.is_authenticated:
            return destination(self.request) or reverse("account_email")
        return with_next(reverse("account_login"), destination(self.request))


class ResetPasswordView(allauth.PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        return with_next(reverse("account_reset_password_done"), destination(self.request))


def mail_sent(request: HttpRequest, template: str) -> HttpResponse:
    """Tells the user to check their inbox, with links to sign in and to sign up again."""
    onward = destination(request)
    context = {
        "login_url": with_next(reverse("account_login"), onward),
        "signup_url": with_next(reverse("account_signup"), onward),
    }
    return render(request, template, context)
