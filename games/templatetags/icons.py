from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    """A drawing from img/icons.svg. It is decoration: the words beside it carry the meaning."""
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def face(name: str | None) -> SafeString:
    """A member's `face`, as decoration beside their name. A deleted member has none."""
    if not name:
        return SafeString("")
    return format_html(
        '<svg class="face" viewBox="0 0 24 24" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/faces.svg"),
        name,
    )
