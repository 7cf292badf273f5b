from games.models.lobby import (
    Announcement,
    HouseRules,
    LastSetup,
    QuickTable,
    RememberedHelp,
    RoomLine,
)
from games.models.log import ChatLine, Move, TableEvent, Talon
from games.models.match import Invitation, Match, Pace, Seat, Status, Visibility
from games.models.orders import RememberedOrders
from games.models.ratings import Rating
from games.models.reviews import Opening, Review
from games.models.shared_deals import Attempt, DailyReminder, SharedDeal
from games.models.tallies import Result, Rivalry, Score, Tally
from games.models.tournaments import Entrant, Fixture, GivenHelp, Regular, Round, Series, Tournament
from games.models.uptime import Outage, Pulse

__all__ = [
    "Announcement",
    "Attempt",
    "ChatLine",
    "DailyReminder",
    "Entrant",
    "Fixture",
    "GivenHelp",
    "HouseRules",
    "Invitation",
    "LastSetup",
    "Match",
    "Move",
    "Opening",
    "Outage",
    "Pace",
    "Pulse",
    "QuickTable",
    "Rating",
    "Regular",
    "RememberedHelp",
    "RememberedOrders",
    "Result",
    "Review",
    "Rivalry",
    "RoomLine",
    "Round",
    "Score",
    "Seat",
    "Series",
    "SharedDeal",
    "Status",
    "TableEvent",
    "Tally",
    "Talon",
    "Tournament",
    "Visibility",
]
