"""The seed of a member's next table, fixed beforehand so that its host sees the hash first.

Otherwise the club could pick a seed to suit the randomness that the host's browser adds.
"""

from django.http import HttpRequest

from games.models.match import new_seed
from games.rules.fair_shuffle import commitment

_KEY = "next_seed"


def promised_commitment(request: HttpRequest) -> str:
    if _KEY not in request.session:
        request.session[_KEY] = new_seed()
    return commitment(request.session[_KEY])


def take_promised_seed(request: HttpRequest) -> str:
    seed: str = request.session.pop(_KEY, "")
    return seed
