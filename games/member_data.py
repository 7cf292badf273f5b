"""A member's matches and chat, for the download of their own data."""

from collections.abc import Iterator

from django.db.models import F

from accounts.download import batches, in_batches
from accounts.models import Member
from games.deals.reminders import is_reminded
from games.deals.standings import attempts_data
from games.engine.orders import remembered_choices
from games.engine.records import records_of
from games.history.reviews.payloads import review_payload
from games.models import Rating
from games.rules.events import Json

# A download holds the moves of so many in memory, for as long as its reader takes.
MATCHES_AT_A_TIME = 25
_LARGE = ("match__snapshot", "match__seat_states")


def games_data(member: Member) -> Json:
    reviews = member.reviews.select_related("match").defer(*_LARGE).order_by("pk")
    return {
        "matches": _matches(member),
        "reviews": (review_payload(each, each.match) for each in in_batches(reviews)),
        "tried_again": in_batches(
            member.seats.exclude(match__tried_from="")
            .order_by("pk")
            .values("match_id", tried_from=F("match__tried_from"), step=F("match__opening__step"))
        ),
        "chat": in_batches(member.chat_lines.order_by("at").values("match_id", "at", "text")),
        "room_chat": in_batches(
            member.room_lines.order_by("pk").values("tournament_id", "at", "text")
        ),
        "last_setups": list(member.last_setups.values("game", "choices", "used_at")),
        "house_rules": list(member.house_rules.values("game", "name", "options")),
        "help": list(member.help_received.values("game", "head_start", "hints", "given_at")),
        "standing_orders": remembered_choices(member.pk),
        "daily_deals_and_duels": attempts_data(member),
        "daily_deal_reminder": is_reminded(member),
        "invitations": list(member.invitations.values("match_id", "created_at", "accepted")),
        "ratings": list(Rating.objects.filter(member=member).values("game", "points", "matches")),
    }


def _matches(member: Member) -> Iterator[Json]:
    own = member.seats.filter(match__tried_from="").select_related("match").defer(*_LARGE)
    for seats in batches(own.order_by("match__created_at"), MATCHES_AT_A_TIME):
        records = records_of([seat.match for seat in seats])
        for seat in seats:
            yield {
                "id": seat.match.id,
                "game": seat.match.game,
                "status": seat.match.status,
                "created_at": seat.match.created_at,
                "night": seat.match.night or None,
                "call_url": seat.match.call_url or None,
                "seat": seat.number,
                "place": seat.place,
                "rating": seat.rating,
                "record": records.get(seat.match_id),
            }
