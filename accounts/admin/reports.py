"""The staff's queue of reports, oldest first."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator

from accounts.models import Report

if TYPE_CHECKING:
    BaseAdmin = admin.ModelAdmin[Report]
else:
    BaseAdmin = admin.ModelAdmin


class StateFilter(admin.SimpleListFilter):
    """Shows the open reports unless asked for the closed ones."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, closed = super().choices(changelist)
        yield {**unfiltered, "display": "Open"}
        yield closed

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() != "closed")


class ReportAdmin(BaseAdmin):
    list_display = ["summary", "member", "reporter", "created_at"]
    list_select_related = ["member", "reporter"]
    list_filter = [StateFilter]
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["member__name", "reporter__name", "reason"]
    ordering = ["pk"]
    actions = ["close"]
    readonly_fields = [
        "member",
        "reporter",
        "created_at",
        "reason",
        "quote",
        "where",
        "closed_at",
        "closed_by",
    ]
    fields = [*readonly_fields, "note"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False

    def summary(self, report: Report) -> str:
        return Truncator(report.reason or report.quote).chars(80)

    def where(self, report: Report) -> str:
        if not url_has_allowed_host_and_scheme(report.url, None):
            return report.url
        return format_html('<a href="{0}">{0}</a>', report.url)

    @admin.action(description="Close the selected reports")
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        still_open = reports.filter(closed_at=None)
        closed = still_open.update(closed_at=timezone.now(), closed_by=request.user)
        self.message_user(request, f"Reports closed: {closed}.")

    def response_change(self, request: HttpRequest, obj: Report) -> HttpResponse:
        report = Report.objects.filter(pk=obj.pk)
        if "_close" in request.POST:
            self.close(request, report)
        elif "_reopen" in request.POST:
            report.update(closed_at=None, closed_by=None)
        return super().response_change(request, obj)
