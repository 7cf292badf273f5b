"""What the players of a match do."""

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field, Status
from pydantic import BaseModel

from accounts.links import with_next
from accounts.sign_in import keys
from games.access.caller import caller_of, member_of
from games.access.matches import visible_match
from games.engine.payloads import milliseconds
from games.engine.reading import read_table
from games.refusals import Refusal
from games.rules.events import Json
from games.rules.standing_orders import Ask
from games.serving.answers import MATCH, or_refusal, shown
from games.serving.bodies import Body, Count
from games.serving.router import router
from games.tables import agreements, chat, guest_links, hosting, nudges, open_tables, orders, play


class Move(Body):
    move: str = Field(examples=["swap 7H KS"])
    step: Count = Field(description="The step that you saw.")
    key: str = Field(min_length=1, description="Any string of yours. It makes a retry harmless.")


class Queued(Body):
    move: str = Field(examples=["lay 4C as 9H"])
    step: Count | None = None


class StandingOrder(Body):
    """Your standing orders. A field that is left out is unchanged."""

    ask: Ask | None = Field(None, description="Bluffstopp: which cards you are asked about.")
    ask_always: bool | None = Field(None, description="True is `always`, and false `default`.")
    challenge_held: bool | None = Field(None, description="Bluffstopp: challenge a card you hold.")
    last_swap: bool | None = Field(None, description="Stop the Bus: make your best last swap.")
    everywhere: bool = Field(False, description="At your other correspondence tables too.")

    def choices(self) -> Json:
        chosen = self.model_dump(exclude_none=True, exclude={"ask_always", "everywhere"})
        if self.ask_always is not None:
            ask = chosen.setdefault("ask", "always" if self.ask_always else "default")
            if self.ask_always != (ask == "always"):
                raise Refusal("bad_message", cause="ask and ask_always disagree")
        return chosen


class Saying(Body):
    text: str


class Complaint(Body):
    reason: str = ""


class SignInLink(BaseModel):
    link: str
    code: str
    expires_at: int


@router.post("/matches/{match_id}/moves", response=MATCH)
def make_move(request: HttpRequest, match_id: str, move: Move) -> Json:
    caller = caller_of(request)
    table = play.make_requested_move(match_id, caller, move.move, move.step, move.key)
    return shown(request, table)


@router.put("/matches/{match_id}/queued", response=MATCH)
def queue_card(request: HttpRequest, match_id: str, queued: Queued) -> Json:
    """Bluffstopp: counts as `allow`, and lays this card when the hold ends."""
    return shown(request, play.queue_move(match_id, caller_of(request), queued.move, queued.step))


@router.delete("/matches/{match_id}/queued", response=MATCH)
def withdraw_queued_card(request: HttpRequest, match_id: str) -> Json:
    return shown(request, play.withdraw_queued_move(match_id, caller_of(request)))


@router.put("/matches/{match_id}/standing-order", response=MATCH)
def set_standing_order(request: HttpRequest, match_id: str, order: StandingOrder) -> Json:
    table = orders.set_standing_orders(
        match_id, caller_of(request), order.choices(), everywhere=order.everywhere
    )
    return shown(request, table)


@router.post("/matches/{match_id}/seats/{seat}/time", response=MATCH)
def give_time(request: HttpRequest, match_id: str, seat: int) -> Json:
    return shown(request, agreements.give_time(match_id, caller_of(request), seat))


@router.post("/matches/{match_id}/seats/{seat}/nudge", response=MATCH)
def nudge(request: HttpRequest, match_id: str, seat: int) -> Json:
    """Nudges a seat that a correspondence match waits for. It gets one notice a turn at most."""
    return shown(request, nudges.nudge(match_id, caller_of(request), seat))


@router.post("/matches/{match_id}/seats/{seat}/move", response=MATCH)
def move_now(request: HttpRequest, match_id: str, seat: int) -> Json:
    """The host of a friendly live match calls the stand-in for a seat that keeps it waiting."""
    return shown(request, hosting.move_now(match_id, caller_of(request), seat))


@router.post("/matches/{match_id}/seats/{seat}/sign-in-link", response=or_refusal(SignInLink))
def let_guest_back_in(request: HttpRequest, match_id: str, seat: int) -> Json:
    """The host gets a link that signs in the guest at that seat. Everybody at the table is told."""
    caller = caller_of(request)
    guest_id = read_table(match_id, caller).table.members.get(seat)
    key = guest_links.issue_link(match_id, caller, guest_id)
    link = with_next(keys.link_of(key), reverse("match", args=[match_id]))
    expires_at = milliseconds(key.expires_at.timestamp())
    return {"link": link, "code": keys.code_of(key), "expires_at": expires_at}


@router.put("/matches/{match_id}/pause", response=MATCH)
def pause(request: HttpRequest, match_id: str) -> Json:
    """Pauses a friendly live match. Any of its players may."""
    return shown(request, hosting.pause(match_id, caller_of(request)))


@router.delete("/matches/{match_id}/pause", response=MATCH)
def resume(request: HttpRequest, match_id: str) -> Json:
    return shown(request, hosting.resume(match_id, caller_of(request)))


@router.put("/matches/{match_id}/stand-in", response=MATCH)
def hand_to_stand_in(request: HttpRequest, match_id: str) -> Json:
    """The stand-in plays your seat in a friendly match. Stress pauses instead."""
    return shown(request, hosting.hand_over(match_id, caller_of(request)))


@router.delete("/matches/{match_id}/stand-in", response=MATCH)
def take_seat_back(request: HttpRequest, match_id: str) -> Json:
    """Any move of yours takes the seat back too."""
    return shown(request, hosting.take_back(match_id, caller_of(request)))


@router.delete("/matches/{match_id}/seats/{seat}", response=MATCH)
def remove_seat(request: HttpRequest, match_id: str, seat: int) -> Json:
    """Removes a bot or a player from an open table, or a seat that has been silent for 14 days."""
    member, match = member_of(request), visible_match(match_id, caller_of(request))
    if match.status == "open":
        players = dict(match.seats.exclude(member=member).values_list("number", "member"))
        if player_id := players.get(seat):
            return shown(request, open_tables.remove_player(match_id, member, player_id))
        return shown(request, open_tables.remove_bot(match_id, member, seat))
    return shown(request, agreements.remove_silent_seat(match_id, caller_of(request), seat))


@router.put("/matches/{match_id}/cancel", response=MATCH)
def offer_to_cancel(request: HttpRequest, match_id: str) -> Json:
    return shown(request, agreements.offer_to_cancel(match_id, caller_of(request), offered=True))


@router.delete("/matches/{match_id}/cancel", response=MATCH)
def withdraw_offer_to_cancel(request: HttpRequest, match_id: str) -> Json:
    return shown(request, agreements.offer_to_cancel(match_id, caller_of(request), offered=False))


@router.post("/matches/{match_id}/chat", response=MATCH)
def say(request: HttpRequest, match_id: str, saying: Saying) -> Json:
    return shown(request, chat.say(match_id, caller_of(request), saying.text))


@router.post("/matches/{match_id}/chat/{revision}/report", response=or_refusal(None, 204))
def report_line(
    request: HttpRequest, match_id: str, revision: int, complaint: Complaint
) -> Status[None]:
    chat.report_line(match_id, member_of(request), revision, complaint.reason)
    return Status(204, None)
