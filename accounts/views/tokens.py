"""Making and revoking API tokens."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms.settings import TokenForm
from accounts.models import Member
from accounts.sign_in import alerts
from accounts.tokens import MOST_TOKENS, issue_token
from accounts.views.access import for_members, posted, posted_id, with_proof


@for_members
@with_proof
def api_tokens(request: HttpRequest, member: Member) -> HttpResponse:
    if "revoke" in request.POST:
        member.api_tokens.filter(pk=posted_id(request, "revoke")).delete()
        messages.success(request, _("The token is revoked."))
        return redirect("api-tokens")

    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        if member.api_tokens.count() < MOST_TOKENS:
            label = form.cleaned_data["label"]
            alerts.tell(member, alerts.Kind.TOKEN, label, made_in=request)
            # No redirect: carrying the token to another page would mean storing it.
            form, secret = TokenForm(), issue_token(member, label)
        else:
            refusal = _("You can have %(most)d of these at most. Revoke one first.")
            form.add_error(None, refusal % {"most": MOST_TOKENS})
    tokens = Paginator(member.api_tokens.order_by("-pk"), MOST_TOKENS)
    context = {"form": form, "secret": secret, "page": tokens.get_page(request.GET.get("page"))}
    return render(request, "accounts/tokens.html", context)
