"""Setting up a tournament: a new one, the next season of one, or a change before it starts."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import Member
from games.models import Tournament
from games.refusals import Refusal
from games.serving.live_regions import render_live
from games.tournaments import organising
from games.tournaments.length import expected_seconds
from games.tournaments.pages.form import TournamentForm, usual_plan
from games.tournaments.pages.tournament import shown_tournament
from games.tournaments.plan import Plan
from games.wording.durations import rough_duration

Kind = Tournament.Kind


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    kind = Kind.LEAGUE if request.GET.get("kind") == Kind.LEAGUE else Kind.EVENING
    return _form_page(request, usual_plan(kind), organising.create)


@login_required
def change(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = shown_tournament(request, tournament_id)
    if not tournament.is_run_by(request.user):
        return _refused(request, tournament, "not_organiser")
    if tournament.status != Tournament.Status.PLANNED:
        return _refused(request, tournament, "tournament_started")

    def save(member: Member, plan: Plan) -> Tournament | str:
        every_week = request.POST.get("weeks") == "every"
        changed = organising.replan(tournament.pk, member, plan, every_week=every_week)
        moved = changed.starts_at != tournament.starts_at
        return reverse("tournament-tell", args=[changed.pk]) if moved else changed

    return _form_page(request, Plan.of(tournament), save, changing=tournament)


@login_required
def again(request: HttpRequest, tournament_id: str) -> HttpResponse:
    previous = shown_tournament(request, tournament_id)
    if not previous.is_run_by(request.user):
        return _refused(request, previous, "not_organiser")
    starts_at, series = usual_plan(previous.kind).starts_at, previous.series
    start = replace(
        Plan.of(previous), starts_at=starts_at, weekly=bool(series and not series.is_going)
    )

    def save(member: Member, plan: Plan) -> Tournament:
        return organising.create(member, plan, previous)

    return _form_page(request, start, save, previous=previous)


def _form_page(
    request: HttpRequest,
    start: Plan,
    save: Callable[[Member, Plan], Tournament | str],
    **more: object,
) -> HttpResponse:
    """`save` returns where to go afterwards."""
    assert isinstance(request.user, Member)
    # The page's script asks for the estimate with the choices in the address.
    sent = request.POST if request.method == "POST" else request.GET
    form = TournamentForm(start, sent if request.method == "POST" or "game" in sent else None)
    if request.method == "POST" and form.is_valid():
        try:
            return redirect(save(request.user, form.plan()))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    plan = form.plan_so_far(start)
    length = plan and rough_duration(expected_seconds(plan))
    return render_live(request, "tournaments/form.html", {"form": form, "length": length, **more})


def _refused(request: HttpRequest, tournament: Tournament, code: str) -> HttpResponse:
    messages.error(request, Refusal(code).detail)
    return redirect(tournament)
