from games.models.log import ChatLine, Move, TableEvent, Talon
from games.models.match import Invitation, Match, Pace, Seat, Status, Visibility
from games.models.ratings import Rating
from games.models.tallies import Result, Rivalry, Tally
from games.models.tournaments import Entrant, Fixture, Round, Tournament
from games.models.uptime import Outage, Pulse

__all__ = [
    "ChatLine",
    "Entrant",
    "Fixture",
    "Invitation",
    "Match",
    "Move",
    "Outage",
    "Pace",
    "Pulse",
    "Rating",
    "Result",
    "Rivalry",
    "Round",
    "Seat",
    "Status",
    "TableEvent",
    "Tally",
    "Talon",
    "Tournament",
    "Visibility",
]
