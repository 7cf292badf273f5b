"""Downloading one's data, and deleting one's account."""

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.download import as_json_stream, member_data
from accounts.forms.fields import PasswordGuardedForm
from accounts.membership import delete_member, is_only_staff
from accounts.models import Member
from accounts.views.access import for_owners, posted, with_proof


@for_owners
@with_proof
def my_data(request: HttpRequest, member: Member) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "accounts/my_data.html")
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="download_data")
    return refusal or StreamingHttpResponse(
        as_json_stream(member_data(member)),
        content_type="application/json",
        headers={
            "Content-Disposition": f'attachment; filename="cardclub-{timezone.localdate()}.json"'
        },
    )


@sensitive_post_parameters()
@for_owners
@with_proof
def delete_account(request: HttpRequest, member: Member) -> HttpResponse:
    form = PasswordGuardedForm(member, posted(request))
    only_staff = is_only_staff(member)
    others = Member.objects.joined().filter(is_active=True, is_guest=False, is_demo=False)
    needs_heir = only_staff and others.exclude(pk=member.pk).exists()
    if needs_heir or not form.is_valid():
        context = {"form": form, "only_staff": only_staff, "needs_heir": needs_heir}
        return render(request, "accounts/delete.html", context)
    delete_member(member)
    logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("/")
