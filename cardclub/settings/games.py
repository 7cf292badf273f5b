"""What an operator may change about play."""

from cardclub.settings.base import env

SHORTEST_TURN = env.int("CARDCLUB_SHORTEST_TURN", 3600)

GAME_SCHEDULE = {
    "sweep": {"task": "games.tasks.sweep", "schedule": 1.0, "options": {"expires": 3}},
}
