"""What a member is told of their review. The page, the API and the download all get it here."""

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext, pgettext

from games.access.caller import Caller
from games.bots.judging import lessons
from games.bots.judging.position import sights
from games.catalog import CATALOG
from games.catalog.entry import Teacher
from games.catalog.played import PlayedMatch
from games.history.reviews.played import played_match
from games.lists.match_rows import seats_with_members
from games.models import Match, Review
from games.rules.events import Json


def review_payload(review: Review, match: Match, played: PlayedMatch | None = None) -> Json:
    """The review, worded in the active language. Until it is done it holds only the progress.

    Reasons are not stored. They come from the log, which is read here unless `played` is given.
    """
    teacher = CATALOG[match.game].teacher
    assert teacher, "only a game that has one is reviewed"
    judged, summary = [], ""
    if review.status == "done":
        prefetch_related_objects([match], seats_with_members())
        judged, played = review.judged, played or played_match(match, Caller())
        summary = teacher.summary(played, review.seat) if teacher.summary else ""

    def lesson(each: lessons.Judged) -> Json:
        assert played, "a review that is done has been read"
        (sight,) = sights(match.rules, match.options, played.moments, review.seat, [each["step"]])
        moves = each["move"], each["other_move"]
        better, worse = moves if each["kind"] == "good" else moves[::-1]
        reason = CATALOG[match.game].explain(teacher.why(sight, better, worse))
        return _lesson(teacher, each, reason)

    best = lessons.best(judged)
    return {
        "match": review.match_id,
        "seat": review.seat,
        "status": review.status,
        "decisions": review.decisions,
        "done": review.done,
        "summary": summary or None,
        "costliest": [lesson(each) for each in lessons.costliest(judged)],
        "best": best and lesson(best),
        "setbacks": [
            {**each, "odds_words": _odds_words(teacher, each["goal"], each["odds"])}
            for each in lessons.setbacks(judged)
        ],
    }


def _lesson(teacher: Teacher, judged: lessons.Judged, reason: str) -> Json:
    def weighed(move: str, odds: float) -> Json:
        return {
            "move": move,
            "words": teacher.move_words(move),
            "odds": odds,
            "odds_words": _odds_words(teacher, judged["goal"], odds),
        }

    return {
        "step": judged["step"],
        "deal": judged["deal"] or None,
        "view": judged["view"],
        "goal": judged["goal"],
        "made": weighed(judged["move"], judged["odds"]),
        "other": weighed(judged["other_move"], judged["other_odds"]),
        "reason": reason,
        "error": judged["error"],
        "went_well": judged["went_well"] if judged["goal"] == teacher.position.goal else None,
    }


def _odds_words(teacher: Teacher, goal: str, odds: float) -> str:
    words = {"goal": teacher.goals[goal], "chance": chance_words(odds)}
    # Translators: as in "Your chance to win the deal: about 7 in 10."
    return gettext("%(goal)s: %(chance)s.") % words


def chance_words(odds: float) -> str:
    """The odds in tenths. Halves round up, so odds a tenth apart never read the same."""
    tenths = (round(10_000 * odds) + 500) // 1000
    if tenths == 0:
        return pgettext("a chance", "very small")
    if tenths == 10:
        return pgettext("a chance", "very big")
    return gettext("about %(number)s in 10") % {"number": tenths}
