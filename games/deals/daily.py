"""The daily deal: one shared deal of each game for each day in the club's time zone."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from accounts.club import club_settings
from accounts.models import Member
from accounts.notices import club_channel
from games.catalog import CATALOG
from games.deals.attempts import begin
from games.deals.standings import DAY, ranked, today
from games.engine.setup import checked_bot
from games.engine.table import Table
from games.models import SharedDeal
from games.refusals import Refusal
from games.rules.events import Json

# Late enough for matches that ran past midnight, and for people to be awake.
ANNOUNCED_AFTER = timedelta(hours=8)


def usual_table(game: str) -> Json:
    """The `options` and `seats` of a new deal. The member sits first."""
    entry = CATALOG[game]
    bots = entry.contest.bots or [("sharp", "")] * (entry.usual_seats - 1)
    seats = [("", ""), *(checked_bot(game, *bot) for bot in bots)]
    return {
        "options": entry.rules.check_setup(len(seats), entry.contest.options),
        "seats": [{"bot": bot, "speed": speed, "entropy": ""} for bot, speed in seats],
    }


def daily_deal(game: str, day: date | None = None) -> SharedDeal:
    """The deal of `day`, or of today. Tomorrow's is available for its hash. Raises Refusal."""
    now = today()
    day = day or now
    if game in CATALOG and now <= day <= now + DAY:
        return SharedDeal.objects.get_or_create(game=game, day=day, defaults=usual_table(game))[0]
    if game in CATALOG and (deal := SharedDeal.objects.filter(game=game, day=day).first()):
        return deal
    raise Refusal("no_such_deal")


def play_today(game: str, member: Member) -> Table:
    return begin(daily_deal(game), member)


def prepare_tomorrow() -> None:
    for game in CATALOG:
        daily_deal(game, today() + DAY)


@transaction.atomic
def announce_yesterday() -> None:
    """Posts the winners in the club's channel, once."""
    untold = SharedDeal.objects.filter(announced=False, day__lt=today()).order_by("day", "game")
    due = [deal for deal in untold if timezone.now() >= deal.closes_at + ANNOUNCED_AFTER]
    yesterday = today() - DAY
    played = [deal for deal in due if deal.day == yesterday and _winners(deal)]
    if played:
        # A closed club shows no member's name to a visitor.
        named = [] if club_settings().closed else [_winners(deal)[0][0] for deal in played]
        club_channel.post(
            f"daily:{yesterday}", lambda: _news(yesterday, played, named), "/daily/", naming=named
        )
    SharedDeal.objects.filter(pk__in=[deal.pk for deal in due]).update(announced=True)


def _winners(deal: SharedDeal) -> list[tuple[Member, str]]:
    return [
        (row.member, row.words) for row in ranked(deal) if row.place == 1 and not row.member.is_demo
    ]


def _news(day: date, deals: list[SharedDeal], named: list[Member]) -> tuple[str, str]:
    lines = []
    for deal in deals:
        (first, words), *level = _winners(deal)
        name = club_channel.placeholder(first)
        if first not in named:
            lines.append(f"{deal.game_name}: {words}")
        elif level:
            names = ngettext(
                "%(name)s and %(count)d other", "%(name)s and %(count)d others", len(level)
            ) % {"name": name, "count": len(level)}
            lines.append(f"{deal.game_name}: {names} – {words}")
        else:
            lines.append(f"{deal.game_name}: {name} – {words}")
    title = gettext("The best of the daily deal, %(day)s") % {"day": date_format(day, "j F")}
    return title, "\n".join([*lines, gettext("Today's cards are waiting:")])
