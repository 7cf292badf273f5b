"""What a member is told of their review. The page, the API and the download all get it here."""

from games.bots.judging import lessons
from games.catalog import CATALOG
from games.models import Review
from games.rules.events import Json


def review_payload(review: Review, game: str) -> Json:
    """Its words are in the active language. Until it is done it holds only the progress."""
    judged = review.judged if review.status == "done" else []
    best = lessons.best(judged)
    return {
        "match": review.match_id,
        "seat": review.seat,
        "status": review.status,
        "decisions": review.decisions,
        "done": review.done,
        "costliest": [_lesson(game, each) for each in lessons.costliest(judged)],
        "best": best and _lesson(game, best),
        "setbacks": [
            {**each, "odds_words": _odds_words(game, each["goal"], each["odds"])}
            for each in lessons.setbacks(judged)
        ],
    }


def _lesson(game: str, judged: lessons.Judged) -> Json:
    teacher = CATALOG[game].teacher
    assert teacher, "only a game that has one is reviewed"

    def weighed(move: str, odds: float) -> Json:
        return {
            "move": move,
            "words": teacher.move_words(move),
            "odds": odds,
            "odds_words": _odds_words(game, judged["goal"], odds),
        }

    return {
        "step": judged["step"],
        "deal": judged["deal"] or None,
        "view": judged["view"],
        "goal": judged["goal"],
        "made": weighed(judged["move"], judged["odds"]),
        "other": weighed(judged["other_move"], judged["other_odds"]),
        "error": judged["error"],
        "went_well": judged["went_well"] if judged["goal"] == teacher.position.goal else None,
    }


def _odds_words(game: str, goal: str, odds: float) -> str:
    teacher = CATALOG[game].teacher
    assert teacher, "only a game that has one is reviewed"
    return teacher.goals[goal] % {"times": round(100 * odds)}
