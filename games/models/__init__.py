from games.models.lobby import Announcement, HouseRules, LastSetup, QuickTable, RoomLine
from games.models.log import ChatLine, Move, TableEvent, Talon
from games.models.match import Invitation, Match, Pace, Seat, Status, Visibility
from games.models.orders import RememberedOrders
from games.models.ratings import Rating
from games.models.reviews import Opening, Review
from games.models.shared_deals import Attempt, SharedDeal
from games.models.tallies import Result, Rivalry, Score, Tally
from games.models.tournaments import Entrant, Fixture, Round, Tournament
from games.models.uptime import Outage, Pulse

__all__ = [
    "Announcement",
    "Attempt",
    "ChatLine",
    "Entrant",
    "Fixture",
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
    "RememberedOrders",
    "Result",
    "Review",
    "Rivalry",
    "RoomLine",
    "Round",
    "Score",
    "Seat",
    "SharedDeal",
    "Status",
    "TableEvent",
    "Tally",
    "Talon",
    "Tournament",
    "Visibility",
]
