"""Staff can find a match and cancel it. Cards, seeds and moves are not shown here at all."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from games.actions.staff import cancel_for_staff
from games.models import Match
from games.refusals import Refusal
from games.wording.seats import seat_name

SUMMARY = ("id", "game", "players", "status", "pace", "step", "due_at", "created_at")


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = SUMMARY
    list_filter = ["status", "pace"]
    fields = [*SUMMARY, "options", "visibility", "rated", "started_at", "ended_at"]
    search_fields = ["=id", "seats__member__name"]
    ordering = ["-created_at"]
    show_full_result_count = False
    actions = ["cancel"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats__member")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a URL filter on any column, which would let staff guess the seed piece by
        # piece.
        return lookup in ("status__exact", "pace__exact")

    def players(self, match: Match) -> str:
        return ", ".join(seat_name(seat) for seat in match.seats.all())

    @admin.action(description="Cancel the selected matches")
    def cancel(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        for match in matches:
            try:
                cancel_for_staff(match.pk)
            except Refusal as refusal:
                self.message_user(request, f"{match}: {refusal.detail}", messages.WARNING)
            else:
                self.log_change(request, match, "Cancelled.")
                self.message_user(request, f"{match} is cancelled.")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
