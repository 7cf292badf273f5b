"""Template tags that draw cards. static/js/cards.js makes the same markup."""

from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.card_names import card_name, card_text, rank_name, rank_text

register = template.Library()
register.filter(card_name)
register.filter(card_text)
register.filter(rank_name)

BACK = (
    '<span class="card back" role="img" aria-label="{name}">'
    '<svg viewBox="0 0 100 140" aria-hidden="true"><use href="{sprite}#back"/></svg></span>'
)
INDEX = (
    '<text x="15" y="27"{squeeze}>{letters}</text>'
    '<use href="{sprite}#pip" transform="translate(15 40) scale(.8)"/>'
)
SQUEEZE = mark_safe(' textLength="25" lengthAdjust="spacingAndGlyphs"')
FACE = (
    '<span class="card suit-{suit}" data-card="{rank}{suit}" role="img" aria-label="{name}">'
    '<svg viewBox="0 0 100 140" aria-hidden="true">'
    '<use href="{sprite}#face-{rank}" class="card-full"/>'
    '<use href="{sprite}#{emblem}" class="card-small"/>'
    '<g class="card-index">{index}</g>'
    '<g class="card-full" transform="rotate(180 50 70)">{index}</g>'
    "</svg></span>"
)


@register.simple_tag
def card(code: str | None = None) -> SafeString:
    """One card; without a code, or with `--`, its back."""
    sprite = static("img/cards.svg")
    if not code or code == "--":
        return format_html(BACK, name=gettext("face-down card"), sprite=sprite)
    rank, suit = code[0], code[1]
    letters = rank_text(rank)
    squeeze = SQUEEZE if len(letters) > 1 else ""
    return format_html(
        FACE,
        rank=rank,
        suit=suit,
        name=card_name(code),
        sprite=sprite,
        emblem=f"emblem-{rank}" if rank in "JQK" else "emblem",
        index=format_html(INDEX, letters=letters, squeeze=squeeze, sprite=sprite),
    )


@register.simple_tag
def cards(codes: str | Iterable[str | None], layout: str = "cards") -> SafeString:
    """Several cards, given as a list or as `"7H KS --"`, in an element of the class `layout`."""
    each = codes.split() if isinstance(codes, str) else codes
    pictures = format_html_join("", "{}", ((card(code),) for code in each))
    return format_html('<span class="{}">{}</span>', layout, pictures)
