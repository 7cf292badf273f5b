"""A match step by step for the replay, showing one seat's cards, all cards or none."""

from itertools import islice

from games.engine.payloads import milliseconds, wait_payload
from games.engine.records import moments
from games.models import Match, Status
from games.refusals import Refusal
from games.rules.events import Event, Json, seen

MOST_FRAMES = 500


def frames_of(match: Match, member_id: int | None, eyes: str | None, start: int) -> Json:
    if match.started_at is None:
        raise Refusal("not_started")
    seeing = _seats_seeing(match, member_id, eyes)
    rules, moves = match.rules, list(match.moves.defer("events")[: start + MOST_FRAMES - 1])
    moved_for = _moved_for(match) if any(move.missed for move in moves) else {}
    frames = []
    for state, _, _, events in islice(moments(match, moves), start, None):
        move = moves[state.step - 1] if state.step else None
        frames.append(
            {
                "step": state.step,
                "at": milliseconds((move.at if move else match.started_at).timestamp()),
                "missed": bool(move and move.missed),
                "stand_in": bool(move and move.stand_in),
                "events": [
                    seen(happened, seeing) for happened in (*events, *moved_for.get(state.step, ()))
                ],
                "view": rules.view(state, seeing),
                "wait": None if state.places else wait_payload(rules.wait(state)),
            }
        )
    steps, following = max(match.step, len(moves)), start + MOST_FRAMES
    return {"frames": frames, "next": following if following <= steps else None, "steps": steps}


def _moved_for(match: Match) -> dict[int, list[Event]]:
    """By step, the events that tell a missed turn from an older match's move by the host."""
    logged = match.events.filter(events__0__public__code="moved_for")
    return dict(logged.values_list("step", "events"))


def _seats_seeing(match: Match, member_id: int | None, eyes: str | None) -> list[int]:
    mine = [seat.number for seat in match.seats.all() if member_id and seat.member_id == member_id]
    choices = {None: mine, "none": [], "all": list(range(match.size))}
    choices |= {str(seat): [seat] for seat in range(match.size)}
    if eyes not in choices:
        raise Refusal("bad_message", cause="eyes must be a seat's number, all or none")
    if match.status != Status.FINISHED and choices[eyes] not in ([], mine):
        raise Refusal("not_finished")
    return choices[eyes]
