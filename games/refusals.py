"""Every reason for which the club says no: its code, its HTTP status and its words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

_BY_STATUS = {
    400: {
        "malformed": _("That is not a move in this game."),
        "bad_message": _("The club could not read that message: %(cause)s"),
        "bad_setup": _("That table cannot be set up: %(cause)s"),
        "future_step": _("The match has not reached that step."),
        "live_only": _("%(game)s has no turns: both play at once, so it is played live only."),
        "bad_turn_time": _("A turn must be between %(shortest)s and %(longest)s seconds."),
        "unknown_bot": _("There is no such bot."),
        "unknown_member": _("No member has that name."),
        "empty_chat": _("Write something first."),
        "long_chat": _("A message can have at most %(most)s characters."),
    },
    401: {"signed_out": _("You are not signed in. Sign in to play.")},
    403: {
        "not_seated": _("You have no seat at this table."),
        "not_host": _("Only the table's host can do that."),
        "table_only": _("Only the table makes that move."),
        "seat_only": _("Only a seat can make that move."),
        "page_expired": _("This page is out of date. Reload it and try again."),
        "blocked": _("You cannot share a table with that member."),
        "no_coach": _("Hints are only given when all the other seats are bots."),
    },
    404: {
        "not_found": _("There is no such match, or you may not see it."),
        "no_route": _("The API has no such route. See /api/v1/docs."),
        "no_such_line": _("There is no such message."),
    },
    409: {
        "not_started": _("The match has not started yet."),
        "match_over": _("The match is over."),
        "not_finished": _("The match has not been played to its end."),
        "not_open": _("This table is no longer open."),
        "too_few_seats": _("%(game)s needs at least %(least)s players."),
        "already_seated": _("That member already has a seat here."),
        "seed_used": _("This page was out of date. It now shows a new shuffle's hash: try again."),
        "no_invitation": _("You have no invitation to this table."),
        "already_answered": _("That member has already answered an invitation to this table."),
        "key_reused": _("That key was already used for another move."),
        "stale": _("The table changed before your move arrived. Have another look."),
        "not_in_play": _("You are out of this match."),
        "not_your_turn": _("It is not your turn."),
        "not_in_hand": _("You do not hold that card."),
        "not_in_middle": _("That card is not in the middle."),
        "already_stopped": _("The bus has already been stopped in this deal."),
        "must_swap": _("After your first turn of a deal you must swap to stop the bus."),
        "cannot_stand": _("You can only stand on your last turn, at a table that allows it."),
        "hold_on": _("The others may still challenge. Wait for the hold to end."),
        "no_hold": _("No hold is on."),
        "claim_too_low": _("Claim a higher card of the same suit."),
        "must_lead": _("The leader cannot pass."),
        "must_play": _("You hold a card that fits, so at this table you must lay a card."),
        "not_awaited": _("No hold is waiting for you."),
        "own_card": _("You cannot challenge your own card at this table."),
        "nothing_to_challenge": _("There is no card to challenge."),
        "already_challenged": _("Somebody else challenged first. Yours costs you nothing."),
        "no_longer_on_top": _("That card is no longer on top. Your challenge costs you nothing."),
        "cannot_queue": _("You can only queue a card during a hold, when you are next."),
        "already_ready": _("You are already ready."),
        "not_stuck": _("Cards are only turned when both are ready and neither can play."),
        "misfit": _("That card does not fit there. Wait a second."),
        "locked": _("Your last card did not fit. Wait a second."),
        "covered": _("Another card got there first."),
        "not_on_a_pile": _("The card that you aimed at is not on a pile."),
        "no_clock": _("That seat has no clock running."),
        "enough_time": _("That seat already has more than a whole turn left."),
        "not_silent": _("A seat can only be removed after 14 silent days."),
        "no_hint": _("You have no move to make just now."),
    },
    413: {"too_large": _("That message is too large.")},
    429: {
        "too_fast": _("That is too fast. Wait a moment and try again."),
        "too_many_tables": _("You already have %(most)s open tables. Start or leave one first."),
        "too_many_matches": _("You already have %(most)s matches going. Finish one first."),
        "too_many_invitations": _("You can send at most %(most)s invitations an hour."),
        "too_many_sockets": _("You have too many tables open at once. Close some tabs."),
    },
    503: {"try_again": _("The club could not save that just now. Try again.")},
}
_REASONS = {
    code: (status, words) for status, codes in _BY_STATUS.items() for code, words in codes.items()
}


class Refusal(Exception):
    """Raised by an action that has changed nothing."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.status, self._words = _REASONS[code]
        self._facts = facts

    @property
    def detail(self) -> str:
        """In the active language."""
        return gettext(self._words) % self._facts  # marked elsewhere
