"""The staff's page for a member: rename, suspend, restore, and issue a password link."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts import membership
from accounts.forms.fields import NameField, refuse_taken_name
from accounts.links import password_link
from accounts.models import Member

if TYPE_CHECKING:
    BaseAdmin = admin.ModelAdmin[Member]
    BaseForm = forms.ModelForm[Member]
else:
    BaseAdmin = admin.ModelAdmin
    BaseForm = forms.ModelForm


class MemberForm(BaseForm):
    name = NameField()

    def clean_name(self) -> str:
        return refuse_taken_name(self.cleaned_data["name"], self.instance)


class MemberAdmin(BaseAdmin):
    form = MemberForm
    list_display = ["name", "email", "standing", "is_staff", "open_reports", "last_seen_at"]
    list_filter = ["is_active", "is_staff", "is_demo"]
    search_fields = ["name", "email"]
    ordering = ["-pk"]
    readonly_fields = [
        "email",
        "standing",
        "open_reports",
        "invited_by",
        "joined_at",
        "last_seen_at",
    ]
    fields = ["name", "is_staff", *readonly_fields]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        open_count = Count("reports", filter=Q(reports__closed_at=None))
        return Member.objects.filter(deleted_at=None).annotate(open_count=open_count)

    def get_readonly_fields(self, request: HttpRequest, obj: Member | None = None) -> list[str]:
        # Nobody can lock themselves out.
        return [*self.readonly_fields, *(["is_staff"] if obj == request.user else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)

    def standing(self, member: Member) -> str:
        return "Active" if member.is_active else "Suspended"

    @admin.display(ordering="open_count")
    def open_reports(self, member: Any) -> str:
        reports = reverse("admin:accounts_report_changelist")
        return format_html('<a href="{}?member={}">{}</a>', reports, member.pk, member.open_count)

    def get_urls(self) -> list[URLPattern]:
        steps = {"suspend": self.suspend, "restore": self.restore, "password": self.password}
        guard = self.admin_site.admin_view
        return [
            *(
                path(f"<int:pk>/{step}/", guard(view), name=f"accounts_member_{step}")
                for step, view in steps.items()
            ),
            *super().get_urls(),
        ]

    def suspend(self, request: HttpRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(Member, pk=pk, deleted_at=None)
        if member == request.user:
            messages.error(request, "You cannot suspend yourself.")
            return redirect("admin:accounts_member_change", pk)
        if request.method != "POST":
            effect = (
                "They are signed out, their API tokens stop working, and they leave every table. "
                "You can restore the member later, but not their running matches."
            )
            return self._page(request, member, "Suspend", effect)
        membership.suspend(member)
        return self._done(request, member, "Suspended")

    def restore(self, request: HttpRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(Member, pk=pk, deleted_at=None)
        if request.method != "POST":
            return self._page(request, member, "Restore", "They can sign in and play again.")
        membership.restore(member)
        return self._done(request, member, "Restored")

    def password(self, request: HttpRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(Member, pk=pk, is_active=True)
        link = ""
        if request.method == "POST":
            link = password_link(member)
            self.log_change(request, member, "Issued a password-reset link.")
        effect = (
            "Whoever holds the link can choose this member’s password and sign in, once, within "
            "three days. Hand it over only when you know who is asking."
        )
        return self._page(request, member, "Issue a password-reset link", effect, link)

    def _page(
        self, request: HttpRequest, member: Member, step: str, effect: str, link: str = ""
    ) -> HttpResponse:
        context = {"title": f"{step}: {member}", "step": step, "effect": effect, "link": link}
        frame = self.admin_site.each_context(request) | {"member": member}
        return render(request, "admin/accounts/member/step.html", frame | context)

    def _done(self, request: HttpRequest, member: Member, what: str) -> HttpResponse:
        self.log_change(request, member, f"{what}.")
        messages.success(request, f"{what} {member}.")
        return redirect("admin:accounts_member_change", member.pk)
