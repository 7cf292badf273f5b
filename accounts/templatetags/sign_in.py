"""What the pages about signing in show: codes, links and QR codes, and who has asked for one."""

import segno
from django import template
from django.urls import reverse

from accounts.links import club_link, with_next
from accounts.models import LinkRequest
from accounts.sign_in import keys, link_requests, passkeys

register = template.Library()

register.filter("code", keys.code_of)
register.filter("link", keys.link_of)


@register.filter
def as_next(destination: str | None) -> str:
    return with_next("", destination)


@register.filter
def qr_picture(link: str) -> str:
    """For an image's `src`. It has no address of its own, so no cache or log holds the code."""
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
