"""What the account pages need to know about how the club is set up."""

from django import template
from django.conf import settings

from accounts.club import club_settings
from accounts.forms.settings import TEXT_SIZES

register = template.Library()

TABS = {"settings": "settings", "notice-settings": "notice-settings", "chat-app": "notice-settings"}


@register.simple_tag
def signup_by_invitation() -> bool:
    return club_settings().by_invitation


@register.simple_tag(takes_context=True)
def settings_tab(context: template.RequestContext) -> str:
    """The route of the tab that this settings page belongs to."""
    route = context.request.resolver_match
    return TABS.get(route.view_name if route else "", "account-settings")


@register.simple_tag
def sends_mail() -> bool:
    return settings.SENDS_MAIL


@register.simple_tag
def text_sizes() -> list[tuple[int, str]]:
    return [(size, str(words)) for size, words in TEXT_SIZES.items()]
