"""Tells a member, on the page, of each new way in to their account.

A session keeps its own list of the alerts that it has dismissed, so an intruder cannot dismiss one
on the member's behalf.
"""

from collections.abc import Iterable
from datetime import timedelta

from allauth.usersessions.models import UserSession
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.compiled import compiled_for_any
from accounts.models import Member, SignInAlert

Kind = SignInAlert.Kind

DISMISSED = "dismissed_alerts"
KEPT = timedelta(days=90)
# A device that has just signed in is shown no alert older than this.
NEWS_TO_A_NEW_DEVICE = timedelta(days=14)


def tell(
    member: Member,
    kind: SignInAlert.Kind,
    label: str = "",
    *,
    made_in: HttpRequest | None = None,
    device: UserSession | None = None,
) -> None:
    """Creates an alert, unless the member has never signed in. The `made_in` browser skips it."""
    if member.last_login:
        alert = member.sign_in_alerts.create(kind=kind, label=label, device=device)
        if made_in:
            dismiss(made_in, [alert])


def waiting(request: HttpRequest, member: Member) -> QuerySet[SignInAlert]:
    return member.sign_in_alerts.exclude(pk__in=request.session.get(DISMISSED, [])).order_by("-pk")


def to_show(request: HttpRequest, member: Member) -> list[SignInAlert]:
    """What is `waiting`, for every page. Most members have nothing, which is quick to find."""
    is_any = {pk for (pk,) in _ids(member.pk)}.difference(request.session.get(DISMISSED, []))
    return list(waiting(request, member)) if is_any else []


@compiled_for_any
def _ids(member_id: int) -> QuerySet[SignInAlert, tuple[int]]:
    return SignInAlert.objects.filter(member=member_id).values_list("pk")


def dismiss(request: HttpRequest, alerts: Iterable[SignInAlert]) -> None:
    request.session[DISMISSED] = request.session.get(DISMISSED, []) + [each.pk for each in alerts]


def dismiss_old_news(request: HttpRequest, member: Member) -> None:
    """Dismisses, for a new session, old alerts and those about devices that have signed out.

    The new session may be on one of those devices.
    """
    old = Q(created_at__lt=timezone.now() - NEWS_TO_A_NEW_DEVICE)
    dismiss(request, waiting(request, member).filter(old | Q(kind=Kind.DEVICE, device=None)))
