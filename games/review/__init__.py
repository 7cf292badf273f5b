"""What can be said of a match once every card may be shown."""

from games.review import bluffstopp, stop_the_bus, stress
from games.review.contract import Review

REVIEWS: dict[str, Review] = {
    "stop-the-bus": stop_the_bus.review,
    "bluffstopp": bluffstopp.review,
    "stress": stress.review,
}
