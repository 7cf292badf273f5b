"""The club's finished matches, and any member's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from accounts.models import Member
from games.access.caller import caller_of
from games.history.finished import find_matches
from games.history.nights import with_nights
from games.history.pages.filter_form import HistoryForm


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    given = {name: value for name, value in request.GET.dict().items() if value}
    if len(given) < len(request.GET):
        # A form sends its empty fields too; an address to share is better without them.
        query = urlencode(_whose(request, given) | given)
        return redirect(f"{request.path}?{query}".removesuffix("?"))
    form = HistoryForm(given)
    context: dict[str, object] = {
        "form": form,
        "narrowed": len(given.keys() & form.fields.keys() - {"member"}),
    }
    if form.is_valid():
        filters = form.filters()
        context["filters"] = filters
        context["page"] = page = find_matches(caller_of(request), filters, given.get("page"))
        # Whoever narrows the list is looking for single matches.
        rows = list(page)
        context["rows"] = rows if context["narrowed"] else with_nights(caller_of(request), rows)
    return render(request, "history/history.html", context)


def _whose(request: HttpRequest, given: dict[str, str]) -> dict[str, str]:
    """The viewer as the `member` filter, if they gave a result or an opponent but no member."""
    viewer = request.user
    if not isinstance(viewer, Member) or request.GET.get("member") != "":
        return {}
    if "opponent" in given:
        own = not Member.objects.named(given["opponent"]).filter(pk=viewer.pk).exists()
    else:
        own = "result" in given
    return {"member": viewer.name} if own else {}
