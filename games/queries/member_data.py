"""A member's matches and chat, for the download of their own data."""

from django.db.models import F

from accounts.download import in_batches
from accounts.models import Member
from games.engine.orders import remembered_choices
from games.models import Rating, Status
from games.queries.records import record_of
from games.queries.reviews import review_payload
from games.queries.shared_deals import attempts_data
from games.rules.events import Json


def games_data(member: Member) -> Json:
    seats = (
        member.seats.filter(match__tried_from="")
        .select_related("match")
        .order_by("match__created_at")
    )
    return {
        "matches": (
            {
                "id": seat.match.id,
                "game": seat.match.game,
                "status": seat.match.status,
                "created_at": seat.match.created_at,
                "seat": seat.number,
                "place": seat.place,
                "rating": seat.rating,
                # Only a finished match has one, so no hidden card is in it.
                "record": record_of(seat.match) if seat.match.status == Status.FINISHED else None,
            }
            for seat in in_batches(seats)
        ),
        "reviews": (
            review_payload(review, review.match.game)
            for review in in_batches(member.reviews.select_related("match").order_by("pk"))
        ),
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
        "standing_orders": remembered_choices(member.pk),
        "daily_deals_and_duels": attempts_data(member),
        "invitations": list(member.invitations.values("match_id", "created_at", "accepted")),
        "ratings": list(Rating.objects.filter(member=member).values("game", "points", "matches")),
    }
