"""The organiser's page for gathering people: whom to invite, their answers, and their help."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import club_reach
from accounts.models import Member
from games.catalog.entry import SIZE_NAMES
from games.models import Entrant, Tournament
from games.refusals import Refusal
from games.tournaments import gathering, invitations, notices
from games.tournaments.level_terms import help_in
from games.tournaments.pages.links import link_for
from games.tournaments.pages.tournament import shown_tournament

State = Entrant.State


@login_required
@never_cache
def people(request: HttpRequest, tournament_id: str) -> HttpResponse:
    assert isinstance(request.user, Member)
    tournament = shown_tournament(request, tournament_id)
    runs_it = tournament.is_run_by(request.user)
    if tournament.is_over or not runs_it:
        messages.error(request, Refusal("tournament_over" if runs_it else "not_organiser").detail)
        return redirect(tournament)
    ticked = _ticked(request)
    if request.method == "POST":
        try:
            messages.success(request, _do(request, tournament, request.user, ticked))
            return redirect("tournament-people", tournament.pk)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
    answers, given = gathering.answers(tournament), help_in(tournament)
    coming = [each for each in answers if each.state == State.ENTERED]
    silent = [each for each in answers if each.state == State.INVITED]
    here = set(tournament.entrants.exclude(checked_in_at=None).values_list("member", flat=True))
    context = {
        "tournament": tournament,
        "others": invitations.not_yet_asked(tournament, request.user),
        "ticked": ticked,
        "coming": coming,
        "silent": silent,
        "not_coming": [each for each in answers if each.state in (State.DECLINED, State.LEFT)],
        "unreached": [
            each.member
            for each in silent + coming
            if each.notice == "none" and each.member.pk not in {request.user.pk, *here}
        ],
        "changeable": [each.member for each in silent + coming * tournament.weekly],
        "text": _text_to_share(request, tournament),
        "helps": [(each.member, given.get(each.member.pk)) for each in coming + silent],
        "sizes": list(enumerate(SIZE_NAMES, 1)),
    }
    return render(request, "tournaments/people.html", context)


@login_required
@never_cache
@require_safe
def tell(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """After a move or a cancellation: a text for those whom no notice tells, if there are any."""
    assert isinstance(request.user, Member)
    tournament = shown_tournament(request, tournament_id)
    if not tournament.is_run_by(request.user) or tournament.rounds.exists():
        return redirect(tournament)
    untold = invitations.out_of_reach(tournament, request.user)
    if not untold:
        return redirect(tournament)
    words = notices.change_words(tournament, cancelled=tournament.is_over)
    lines = [words.title, *words.sentences]
    if not tournament.is_over:
        lines.append(_every_week(tournament))
        lines.append(link_for(request, tournament) if club_reach().links_work else "")
    context = {
        "tournament": tournament,
        "title": words.title,
        "untold": untold,
        "text": "\n".join(filter(None, lines)),
    }
    return render(request, "tournaments/tell.html", context)


def _ticked(request: HttpRequest) -> list[Member]:
    sent = request.POST.getlist("member")
    ids = [each for each in sent if each.isascii() and each.isdigit() and len(each) < 16]
    return list(Member.objects.filter(pk__in=ids, deleted_at=None))


def _do(request: HttpRequest, tournament: Tournament, by: Member, ticked: list[Member]) -> str:
    """Does what the pressed button asks, and says what was done. Raises Refusal."""
    action = request.POST.get("do", "")
    members = invitations.not_yet_asked(tournament, by) if action == "invite-all" else ticked
    if not members:
        raise Refusal("nobody_ticked")
    count = len(members)
    if action == "help":
        size = {str(n): n for n in range(len(SIZE_NAMES) + 1)}.get(request.POST.get("size", ""), 0)
        gathering.give_help(tournament.pk, by, members[0], size=size, hints="hints" in request.POST)
        return gettext("The help is saved. It counts from the next round.")
    if action == "stop-inviting":
        for member in members:
            gathering.stop_inviting(tournament.pk, by, member)
        return gettext("They are no longer invited.")
    gathering.invite(tournament.pk, by, members, enter=action == "enter")
    if action == "enter":
        done = ngettext("%(count)d player is signed up.", "%(count)d players are signed up.", count)
    else:
        done = ngettext("%(count)d person is invited.", "%(count)d people are invited.", count)
    return done % {"count": count}


def _text_to_share(request: HttpRequest, tournament: Tournament) -> str:
    lines = [
        gettext("You are invited to %(name)s") % {"name": tournament.name},
        notices.when(tournament),
        _every_week(tournament),
        tournament.description,
        gettext("To play, open the link before the start.") if tournament.is_evening else "",
        link_for(request, tournament),
    ]
    return "\n".join(filter(None, lines))


def _every_week(week: Tournament) -> str:
    """Empty for a week that was moved by itself."""
    series = week.series
    if not (series and series.is_going and week.day) or week.starts_at != series.start_on(week.day):
        return ""
    return gettext("Every %(day)s") % {"day": date_format(timezone.localtime(week.starts_at), "l")}
