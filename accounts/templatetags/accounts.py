"""What the account pages need to know about how the club is set up."""

from django import template
from django.conf import settings

from accounts.club import club_settings

register = template.Library()


@register.simple_tag
def signup_by_invitation() -> bool:
    return club_settings().by_invitation


@register.simple_tag
def sends_mail() -> bool:
    return settings.SENDS_MAIL
