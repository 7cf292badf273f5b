"""What the pages about signing in show: codes, links and QR codes, and who has asked for one."""

from typing import cast

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.links import club_link, with_next
from accounts.models import LinkRequest, Member, SignInAlert
from accounts.sign_in import alerts, keys, link_requests, passkeys, people, sessions, ways_in

register = template.Library()

register.filter("code", keys.code_of)
register.filter("link", keys.link_of)
register.filter("device_name", sessions.device_name)
register.filter("can_sign_in_again", ways_in.can_sign_in_again)


@register.filter
def as_next(destination: str | None) -> str:
    return with_next("", destination)


@register.filter
def qr_picture(link: str) -> str:
    """The link's QR code as a data URI. It is not fetched, so no cache or log holds the code."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)


@register.simple_tag
def code_page() -> str:
    return club_link(reverse("sign-in-code"))


@register.simple_tag(takes_context=True)
def passkeys_work(context: template.RequestContext) -> bool:
    return passkeys.work_here(context.request)


@register.simple_tag
def waiting_link_requests() -> list[LinkRequest]:
    return list(link_requests.waiting())


@register.simple_tag(takes_context=True)
def waiting_alerts(context: template.RequestContext, member: Member) -> list[SignInAlert]:
    return alerts.to_show(context.request, member)


@register.simple_tag(takes_context=True)
def people_here(context: template.RequestContext) -> list[Member]:
    return people.members_of(context.request)


@register.simple_tag(takes_context=True)
def device_is_shared(context: template.Context) -> bool:
    # An error page may be made with no request, or before its user is known.
    request = context.get("request")
    return hasattr(request, "user") and bool(people.others_of(cast(HttpRequest, request)))


@register.simple_tag
def playing_cookie() -> str:
    return settings.PLAYING_COOKIE_NAME
