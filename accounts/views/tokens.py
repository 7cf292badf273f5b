"""Making and revoking API tokens."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.forms.settings import TokenForm
from accounts.models import Member
from accounts.tokens import MOST_TOKENS, issue_token
from accounts.views.access import for_members, posted, posted_id

SENT_FORMS = "token_forms"


@for_members
def api_tokens(request: HttpRequest, member: Member) -> HttpResponse:
    if "revoke" in request.POST:
        member.api_tokens.filter(pk=posted_id(request, "revoke")).delete()
        messages.success(request, _("The token is revoked."))
        return redirect("api-tokens")

    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        sent, mark = request.session.get(SENT_FORMS, []), _mark_of(request)
        if mark and mark in sent:
            messages.info(request, _("That token is made already, and cannot be shown again."))
            return redirect("api-tokens")
        if member.api_tokens.count() < MOST_TOKENS:
            request.session[SENT_FORMS] = [*sent[-MOST_TOKENS:], mark]
            # No redirect: carrying the token to another page would mean storing it.
            form, secret = TokenForm(), issue_token(member, form.cleaned_data["label"])
        else:
            refusal = _("You can have %(most)d of these at most. Revoke one first.")
            form.add_error(None, refusal % {"most": MOST_TOKENS})
    tokens = Paginator(member.api_tokens.order_by("-pk"), MOST_TOKENS)
    context = {"form": form, "secret": secret, "page": tokens.get_page(request.GET.get("page"))}
    return render(request, "accounts/tokens.html", context)


def _mark_of(request: HttpRequest) -> str:
    """Tells a reload from a new form: Django masks the CSRF token afresh for every page."""
    masked = request.POST.get("csrfmiddlewaretoken", "")
    return masked and salted_hmac(SENT_FORMS, masked + request.POST["label"]).hexdigest()
