"""Turning push on and off for a browser, which several people may share."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Member, PushDevice
from accounts.notices import devices, outbox, push_key
from accounts.notices.forms import SubscriptionForm
from accounts.sign_in.people import Person, people_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def push_subscription(request: HttpRequest) -> HttpResponse:
    """A POST turns push on for this browser. Both methods answer with the state of push."""
    if not request.user.is_authenticated:
        return _sign_in_again()
    if request.method == "POST":
        form = SubscriptionForm(request.POST)
        if not form.is_valid():
            return JsonResponse({"detail": str(next(iter(form.errors.values()))[0])}, status=400)
        beside = [other for other, _session in _others(request)]
        device = devices.add_device(request.user, **form.cleaned_data, beside=beside)
        # One from the club's former address would show every notice a second time.
        devices.device_here(request, request.user).exclude(pk=device.pk).delete()
        request.session[devices.SESSION_KEY] = device.pk
    return _push_state(request, request.user)


@never_cache
@require_POST
def push_off(request: HttpRequest) -> HttpResponse:
    """Turn push off for the `endpoint`, or with `others` for every device but that one."""
    if not request.user.is_authenticated:
        return _sign_in_again()
    endpoint, others = request.POST.get("endpoint"), "others" in request.POST
    for device in PushDevice.with_lapsed.filter(member=request.user):
        if (device.endpoint == endpoint) != others:
            device.delete()
    if not others:
        request.session.pop(devices.SESSION_KEY, None)
    return _push_state(request, request.user)


def _push_state(request: HttpRequest, member: Member) -> HttpResponse:
    # A browser has one subscription, which must not be ended while the others use it.
    here = [session.get(devices.SESSION_KEY) for _other, session in _others(request)]
    shared = PushDevice.objects.filter(pk__in=filter(None, here))
    return JsonResponse(
        {
            "key": push_key.public_key(),
            "csrf": get_token(request),
            "endpoints": list(member.push_devices.values_list("endpoint", flat=True)),
            "shared_endpoints": list(shared.values_list("endpoint", flat=True)),
            "wanted_here": devices.device_here(request, member).exists(),
            "reachable": outbox.can_reach(member),
        }
    )


def _others(request: HttpRequest) -> list[Person]:
    return [person for person in people_of(request) if person.member != request.user]


def _sign_in_again() -> HttpResponse:
    return JsonResponse({"detail": gettext("You are signed out. Sign in again.")}, status=403)
