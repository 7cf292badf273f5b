"""What an operator may change about play."""

from cardclub.environment import whole_number

SHORTEST_TURN = whole_number("CARDCLUB_SHORTEST_TURN", 3600, least=1, most=14 * 24 * 3600)
# For each member, over the API and sockets together. Four seconds' worth may come at once.
MESSAGES_PER_SECOND = whole_number("CARDCLUB_MESSAGES_PER_SECOND", 100, least=1)

GAME_SCHEDULE = {
    "sweep": {"task": "games.tasks.sweep", "schedule": 1.0, "options": {"expires": 3}},
    "shared-deals": {
        "task": "games.tasks.tend_shared_deals",
        "schedule": 30,
        "options": {"expires": 30},
    },
    "delete-unseen-guests": {"task": "games.tasks.delete_unseen_guests", "schedule": 3600},
    "delete-unplayed-tables": {"task": "games.tasks.delete_unplayed_tables", "schedule": 3600},
}

# See accounts.notices.deadlines.Clocks.
NOTICE_CLOCKS = "games.engine.notices.queueing"
