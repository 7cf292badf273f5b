"""The pages of the daily deal and of duels."""

from calendar import monthrange
from collections.abc import Callable, Sequence
from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.blocks import blocked_ids
from accounts.club import club_settings
from accounts.links import club_link, club_reach
from accounts.models import Member
from accounts.views.access import for_members
from games.access.matches import checked_id
from games.catalog import CATALOG
from games.deals import attempts, daily, duels, fairness, reminders, standings
from games.deals.duel_form import DuelForm
from games.deals.month import month_from, month_table
from games.deals.standings import DAY, Results, results_for
from games.engine.table import Table
from games.lists.members import names_seen_lately
from games.lists.paging import page_of
from games.models import Seat, SharedDeal
from games.models.match import ANYBODY
from games.models.shared_deals import Unranked
from games.refusals import Refusal
from games.wording.seats import distinct_names

RESULTS_A_PAGE = 25
DUELS_A_PAGE = 8
MOST_SUGGESTED = 8
MONTH_ROWS = 20


@require_safe
@for_members
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    today = standings.today()
    deals = [daily.daily_deal(game, today) for game in CATALOG]
    games = [(deal, results_for(deal, member)) for deal in deals]
    streak = standings.streak(member)
    page = page_of(standings.duels_of(member), request.GET.get("page"), DUELS_A_PAGE)
    reminded = reminders.is_reminded(member)
    context = {
        "today": today,
        "games": games,
        "streak": streak,
        "share": _share_text(today, games, streak),
        "closes_at": deals[0].closes_at,
        "hashes": [(deal, daily.daily_deal(deal.game, today + DAY)) for deal in deals],
        "page": page,
        "duels": [(deal, results_for(deal, member)) for deal in page],
        "unfinished": standings.unfinished_days(member),
        "reminded": reminded,
        "reminder_arrives": reminded and reminders.would_arrive(member),
        **_month(request, member),
    }
    return render(request, "deals/overview.html", context)


@require_POST
@for_members
def reminder(request: HttpRequest, member: Member) -> HttpResponse:
    reminders.set_reminder(member, on="on" in request.POST)
    return redirect(f"{reverse('daily')}#reminder")


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def today(request: HttpRequest, member: Member, game: str) -> HttpResponse:
    deal = _found(lambda: daily.daily_deal(game))
    return _begin(request, deal, member) if request.method == "POST" else redirect(deal)


@require_safe
@for_members
def day(request: HttpRequest, member: Member, game: str, day: str) -> HttpResponse:
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    today = standings.today()
    if asked > today:
        raise Http404
    deal = _found(lambda: daily.daily_deal(game, asked))
    days = SharedDeal.objects.filter(game=game, day__lte=today).order_by("day")
    context = _results(request, deal, member)
    streak = standings.streak(member) if asked == today else 0
    context |= {
        "earlier": days.filter(day__lt=asked).last(),
        "later": days.filter(day__gt=asked).first(),
        "share": _share_text(asked, [(deal, results_for(deal, member))], streak),
    }
    return render(request, "deals/day.html", context)


@require_safe
@for_members
def duel(request: HttpRequest, member: Member, duel_id: str) -> HttpResponse:
    deal = _found(lambda: standings.own_duel(duel_id, member))
    context = _results(request, deal, member)
    context["has_watched"] = fairness.fault_of_try(deal, member.pk)
    context["may_publish"] = deal.is_over and duels.hidden_origin(deal, member)
    return render(request, "deals/duel.html", context)


@require_POST
@for_members
def publish_origin(request: HttpRequest, member: Member, duel_id: str) -> HttpResponse:
    deal = _found(lambda: standings.own_duel(duel_id, member))
    duels.publish_origin(deal, member)
    return redirect(deal)


@require_POST
@for_members
def play_duel(request: HttpRequest, member: Member, duel_id: str) -> HttpResponse:
    return _begin(request, _found(lambda: standings.own_duel(duel_id, member)), member)


@require_POST
@for_members
def decline_duel(request: HttpRequest, member: Member, duel_id: str) -> HttpResponse:
    deal = _found(lambda: standings.own_duel(duel_id, member))
    duels.decline(deal, member)
    return redirect(deal)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def new_duel(request: HttpRequest, member: Member) -> HttpResponse:
    played: Table | None = None
    if match_id := request.GET.get("match", ""):
        try:
            made = standings.duels_of(member).filter(attempts__match=checked_id(match_id))
            if earlier := made.first():
                return redirect(earlier)
            played = duels.duel_origin(match_id, member)
        except Refusal as refusal:
            messages.warning(request, refusal.detail)
            return redirect("new-duel")
    sent = request.POST if request.method == "POST" else None
    game = request.GET.get("game", "")
    initial = {"game": game if game in CATALOG else next(iter(CATALOG))}
    form = DuelForm(sent, initial=initial, new_cards=played is None)
    chosen = (request.GET if sent is None else sent).getlist("with")
    if form.is_valid():
        try:
            deal = duels.challenge(
                member,
                [*chosen, *form.typed_names()],
                game=form.cleaned_data.get("game", ""),
                match_id=match_id,
                days=form.cleaned_data["days"],
            )
        except Refusal as refusal:
            form.add_error("others", refusal.detail)
        else:
            return redirect(deal)
    lately = names_seen_lately({member.pk, *blocked_ids(member.pk)}, MOST_SUGGESTED)
    names = dict.fromkeys([*chosen[: duels.MOST_FRIENDS], *lately])
    context: dict[str, object] = {"form": form, "played": played}
    context["names"] = [(name, name in chosen) for name in names]
    if played:
        fault = fairness.fault_of_origin(played)
        context["own_fault"] = fault and Unranked(fault).label
        context["seen_by_anybody"] = fairness.may_have_watched(played, ANYBODY)
        context["seen_by_members"] = bool(played.onlookers)
    return render(request, "deals/new_duel.html", context)


def _month(request: HttpRequest, member: Member) -> dict[str, object]:
    try:
        month = month_from(request.GET.get("month", ""))
    except Refusal:
        raise Http404 from None
    rows = month_table(month, member)
    played = SharedDeal.objects.filter(attempts__figures__isnull=False, day__lt=standings.today())
    days = played.order_by("day").values_list("day", flat=True)
    later = days.filter(day__gt=month.replace(day=monthrange(month.year, month.month)[1]))
    return {
        "month": month,
        "month_rows": [r for n, r in enumerate(rows) if n < MONTH_ROWS or r.member == member],
        "month_before": days.filter(day__lt=month).last(),
        "month_after": later.first(),
    }


def _found(find: Callable[[], SharedDeal]) -> SharedDeal:
    try:
        return find()
    except Refusal:
        raise Http404 from None


def _begin(request: HttpRequest, deal: SharedDeal, member: Member) -> HttpResponse:
    try:
        return redirect("match", attempts.begin(deal, member).id)
    except Refusal as refusal:
        messages.warning(request, refusal.detail)
        return redirect(deal)


def _results(request: HttpRequest, deal: SharedDeal, member: Member) -> dict[str, object]:
    results = results_for(deal, member)
    page = page_of(results.rows, request.GET.get("page"), RESULTS_A_PAGE)
    own_id = results.own and results.own.attempt and results.own.attempt.match_id
    ended = [r.attempt.match_id for r in page if r.attempt and r.attempt.ended_at]
    compared = [match_id for match_id in ended if own_id and match_id and match_id != own_id]
    partings = standings.partings(deal, own_id, compared) if own_id and compared else {}
    rows = []
    for row in page:
        match_id = row.attempt.match_id if row.attempt else None
        rows.append((row, match_id in compared, partings.get(match_id or "")))
    bots = [Seat(pk=n, bot=seat["bot"]) for n, seat in enumerate(deal.seats) if seat["bot"]]
    return {
        "deal": deal,
        "results": results,
        "page": page,
        "rows": rows,
        "measure": CATALOG[deal.game].contest.measure_for(deal.options),
        "bots": distinct_names(bots),
    }


def _share_text(day: date, games: Sequence[tuple[SharedDeal, Results]], streak: int) -> str:
    """The member's results as text to share. It names no card and no move."""
    lines = [f"{deal.game_name}: {r.own.words}" for deal, r in games if r.own and r.own.words]
    if not lines:
        return ""
    facts = {"club": club_settings().name, "day": date_format(day, "j F Y")}
    if streak > 1:
        words = ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
        lines.append(words % {"count": streak})
    title = gettext("The daily deal at %(club)s, %(day)s") % facts
    link = [club_link("/daily/")] if club_reach().links_work else []
    return "\n".join([title, *lines, *link])
