"""The page on which staff choose who can reach the club, and check a new address."""

import ipaddress
import re
import sys
from typing import Any
from urllib.parse import urlsplit

from csp.decorators import csp_update
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.links import club_reach
from accounts.models import Member
from accounts.views.access import destination, for_staff
from cardclub import certificate
from cardclub.environment import tidy_origin
from cardclub.health import Check
from cardclub.hosting.address import hidden_by_wsl
from cardclub.hosting.reach import COMPUTER, DOMAIN, FIXED, NETWORK, PUBLIC, TUNNEL, Reach, Way
from cardclub.origins import is_household, is_loopback, origin_of, was_the_club
from cardclub.staff.club_settings import ClubForm
from cardclub.web import carrying, reach_check

WORDS = {
    COMPUTER: (_("Only this computer"), _("No other device can open the club.")),
    NETWORK: (_("This network"), _("Phones and computers on the same Wi-Fi can join.")),
    TUNNEL: (
        _("Anywhere, through a tunnel"),
        _("For family far away. It needs no domain, and no change to your router."),
    ),
    DOMAIN: (
        _("Anywhere, at my own domain"),
        _("You have a domain name, and can open two ports. The club gets the certificate."),
    ),
}


def can_choose() -> bool:
    return settings.SUPERVISED and club_reach().choice != FIXED


def options(request: HttpRequest, selected: str) -> list[dict[str, object]]:
    """The four choices, as `staff/reach_choices.html` shows them."""
    return [
        {
            "value": choice,
            "label": label,
            "help": (barred := why_not(request, choice)) or about,
            "barred": bool(barred),
            "selected": choice == selected and not barred,
        }
        for choice, (label, about) in WORDS.items()
    ]


def why_not(request: HttpRequest, choice: str) -> str:
    """Why this choice cannot be made from this browser. Empty if it can."""
    if choice not in WORDS:
        return gettext("Choose one of these.")
    by_flag = club_reach().choice_by_flag
    if choice not in PUBLIC and by_flag not in ("", choice):
        words = gettext("The server sets this with %(variable)s. Change or remove it there.")
        return words % {"variable": "--host"}
    if choice == COMPUTER and not is_loopback(request.headers.get("Host", "")):
        return gettext("This would shut you out, so choose it on the club’s own computer.")
    return ""


def choose(request: HttpRequest, choice: str) -> str:
    """Makes the choice count, or else returns the path of the page that asks for its address."""
    reach = club_reach()
    address = reach.network_url if choice == NETWORK else ""
    if reach.in_container:
        address = origin_of(request) if choice == COMPUTER else _network_origin(request)
    if choice in PUBLIC or (reach.in_container and not address):
        return f"{reverse('admin:reach')}?choice={choice}"
    settings.REACH.move(Way(choice, address))
    return ""


def typed_address(choice: str, typed: str) -> str:
    """The origin that somebody means by what they typed or pasted. Raises ValidationError."""
    # Tailscale prints the public address among other words, and then the club's own.
    pasted = re.search(r"://(?!https?:)([^/\s]+)", typed)
    bare = (pasted[1] if pasted else typed.strip().partition("/")[0]).rstrip(".")
    try:
        address = tidy_origin(f"{'https' if choice in PUBLIC else 'http'}://{bare}")
    except ValueError:
        raise forms.ValidationError(gettext("That is not an address.")) from None
    host, name = urlsplit(address).netloc, urlsplit(address).hostname or ""
    if choice not in PUBLIC:
        if is_loopback(host) or not is_household(host):
            words = gettext("Write the computer’s address on your network, such as %(example)s.")
            raise forms.ValidationError(words % {"example": "192.168.1.20:8000"})
    elif is_household(host) or _is_ip_address(name):
        words = gettext("Write a name that the whole internet knows, such as %(example)s.")
        raise forms.ValidationError(words % {"example": "club.example.org"})
    elif name.endswith(".trycloudflare.com"):
        words = gettext(
            "A quick tunnel gets a new address at each start, which would sign everybody out. "
            "Use a tunnel with a lasting name."
        )
        raise forms.ValidationError(words)
    return address


class AddressForm(forms.Form):
    address = forms.CharField(
        label=_("The club’s address"),
        max_length=300,
        widget=forms.TextInput(
            {"inputmode": "url", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )

    def __init__(self, data: Any, choice: str) -> None:
        super().__init__(data)
        self.choice = choice

    def clean_address(self) -> str:
        return typed_address(self.choice, self.cleaned_data["address"])


@for_staff
def page(request: HttpRequest, staff: Member) -> HttpResponse:
    reach, sent = club_reach(), request.POST
    if not can_choose():
        return _overview(request, reach)
    if (choice := request.GET.get("choice", "")) in PUBLIC or (
        choice == NETWORK and reach.in_container
    ):
        return _ask_for_address(request, reach, choice)
    if request.method != "POST":
        return _trial(request, reach) if reach.chosen.trial.choice else _overview(request, reach)
    onward = ""
    if "confirm" in sent:
        _confirm(request, reach)
    elif "again" in sent or "cancel" in sent:
        settings.REACH.try_out(reach.chosen.trial if "again" in sent else Way())
    elif "forget" in sent:
        settings.REACH.forget_former()
    elif refusal := why_not(request, sent.get("reach", "")):
        messages.error(request, refusal)
    elif not (onward := choose(request, sent["reach"])) and club_reach().links_work:
        _say_where(request)
        onward = destination(request)
    return redirect(onward or "admin:reach")


def _overview(request: HttpRequest, reach: Reach) -> HttpResponse:
    here, seen_at = origin_of(request), _network_origin(request)
    can_be_carried = reach.links_work and here != reach.url and was_the_club(here, reach)
    context = {
        "reach": reach,
        "title": WORDS.get(reach.choice, ("",))[0],
        "options": options(request, reach.choice) if can_choose() else (),
        "onward": carrying.link_from(request, "/") if can_be_carried else "",
        "wsl": reach.choice == NETWORK and hidden_by_wsl(),
        "seen_at": seen_at if is_seen_elsewhere(request) else "",
        "checks": domain_checks(reach, reach.url) if reach.choice == DOMAIN else (),
    }
    return render(request, "staff/reach.html", context)


def is_seen_elsewhere(request: HttpRequest) -> bool:
    """A container learns of its host's new address only from the browsers that come to it."""
    reach, seen_at = club_reach(), _network_origin(request)
    known = ("", reach.url, *(way.address for way in reach.former))
    return reach.in_container and reach.choice == NETWORK and seen_at not in known


def _ask_for_address(request: HttpRequest, reach: Reach, choice: str) -> HttpResponse:
    form = AddressForm(request.POST if request.method == "POST" else None, choice)
    if form.is_valid():
        way = Way(choice, form.cleaned_data["address"])
        if choice == NETWORK and request.is_secure():
            # A page that came over https may not ask for one over http, so it cannot check this.
            settings.REACH.move(way)
        else:
            settings.REACH.try_out(way)
        return redirect("admin:reach")
    port = _outer_port(request, reach)
    target = f"http://{'127.0.0.1' if reach.in_container else _own_host(reach)}:{port}"
    context = {
        "form": form,
        "choice": choice,
        "title": WORDS[choice][0],
        "reach": reach,
        "port": port,
        "target": target,
        "funnel": f"{'sudo ' * (sys.platform == 'linux')}tailscale funnel --bg {target}",
        "forwarding": certificate.forwarding(reach) if choice == DOMAIN else "",
    }
    return render(request, "staff/reach_address.html", context)


def _trial(request: HttpRequest, reach: Reach) -> HttpResponse:
    trial, key = reach.chosen.trial, reach.chosen.trial_key
    socket_origin = trial.address.replace("http", "ws", 1)
    joining = ClubForm(None, only=frozenset({"signup"}))
    if not reach.is_public and "signup" not in settings.CLUB_FIXED:
        joining.initial["signup"] = "invitation"
    context = {
        "reach": reach,
        "trial": trial,
        "checks": domain_checks(reach, trial.address) if trial.choice == DOMAIN else (),
        "page_url": f"{trial.address}{reach_check.PAGE_PATH}?key={key}",
        "socket_url": f"{socket_origin}{reach_check.SOCKET_PATH}?key={key}",
        "joining": joining if trial.choice in PUBLIC else None,
    }
    may_connect: Any = csp_update({"connect-src": [trial.address, socket_origin]})
    response: HttpResponse = may_connect(render)(request, "staff/reach_trial.html", context)
    return response


def _confirm(request: HttpRequest, reach: Reach) -> None:
    trial, joining = reach.chosen.trial, ClubForm(request.POST, only=frozenset({"signup"}))
    if not trial.choice or not all(
        constant_time_compare(request.POST.get(kind, ""), reach_check.proof(kind))
        for kind in ("page", "socket")
    ):
        messages.error(request, gettext("The address has not passed its check."))
        return
    if trial.choice in PUBLIC:
        if not joining.is_valid():
            messages.error(request, gettext("Choose who may join."))
            return
        joining.save()
    settings.REACH.move(trial, also_from=_network_origin(request))
    _say_where(request)


def _say_where(request: HttpRequest) -> None:
    words = gettext("The club’s address is %(address)s.")
    messages.success(request, words % {"address": club_reach().url})


def domain_checks(reach: Reach, address: str) -> list[Check]:
    titles = ("DNS", gettext("Ports"), gettext("Certificate"))
    return [
        Check(title, step.ok is not False, step.detail, pending=step.ok is None)
        for title, step in zip(titles, certificate.progress(reach, address), strict=True)
    ]


def _network_origin(request: HttpRequest) -> str:
    """The address in the staff member's own browser, if it is one on a household's network."""
    host = request.headers.get("Host", "")
    on_network = is_household(host) and not is_loopback(host) and not request.is_secure()
    return origin_of(request) if on_network else ""


def _outer_port(request: HttpRequest, reach: Reach) -> int:
    """The port at which a program on the club's computer finds it."""
    seen = [origin_of(request), *(way.address for way in reach.ways)]
    plain = [urlsplit(address) for address in seen if address.startswith("http://")]
    return (plain[0].port or 80) if reach.in_container and plain else reach.start.port


def _own_host(reach: Reach) -> str:
    host = reach.listening.from_this_machine
    return f"[{host}]" if ":" in host else host


def _is_ip_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
