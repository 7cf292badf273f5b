"""The reasons for which the club says no: each one's code, HTTP status and words.

Those that only one game gives are in its entry in the catalog, and have the status 409.
"""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.catalog import CATALOG

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

_BY_STATUS = {
    400: {
        "malformed": _("That is not a move in this game."),
        "bad_message": _("The club could not read that message: %(cause)s"),
        "bad_setup": _("That table cannot be set up: %(cause)s"),
        "bad_tournament": _("That tournament cannot be set up: %(cause)s"),
        "future_step": _("The match has not reached that step."),
        "live_only": _("%(game)s has no turns: both play at once, so it is played live only."),
        "bad_turn_time": _("A turn must be between %(shortest)s and %(longest)s seconds."),
        "unknown_bot": _("There is no such bot."),
        "unknown_member": _("No member has that name."),
        "unclear_name": _("Which do you mean: %(names)s?"),
        "unknown_friend": _("No member is called %(name)s."),
        "how_many_friends": _("Choose from 1 to %(most)s other members."),
        "empty_chat": _("Write something first."),
        "bad_rules_name": _("Give the house rules a name of at most %(most)s characters."),
        "long_chat": _("A message can have at most %(most)s characters."),
    },
    401: {"signed_out": _("You are not signed in. Sign in to play.")},
    403: {
        "not_seated": _("You have no seat at this table."),
        "not_host": _("Only the table's host can do that."),
        "not_organiser": _("Only the organiser can do that."),
        "not_for_guests": _("Guests can only enter a friendly tournament."),
        "removed": _("The organiser has removed you from this tournament."),
        "table_only": _("Only the table makes that move."),
        "seat_only": _("Only a seat can make that move."),
        "page_expired": _("This page is out of date. Reload it and try again."),
        "members_only": _("That is for members. Keep your account to become one."),
        "no_guests": _("A guest cannot sit at a rated or members-only table."),
        "blocked": _("You cannot share a table with that member."),
        "rated_race": _("You began this rated match without a token, so a token cannot play on."),
        "not_staff": _("Only the club’s staff can do that."),
        "not_your_line": _("Only its writer or the staff can remove a message."),
        "removed_from_chat": _("You were removed from this tournament, so you cannot write here."),
        "no_hints_here": _("The daily deal and duels are played without hints."),
        "cannot_challenge": _("You cannot challenge %(name)s."),
        "no_coach": _("Hints are only given against bots alone, and not in a tournament."),
    },
    404: {
        "not_found": _("There is no such match, or you may not see it."),
        "no_tournament": _("There is no such tournament, or you may not see it."),
        "no_route": _("The API has no such route. See /api/v1/docs."),
        "no_house_rules": _("You have no such house rules."),
        "no_review": _("You have not asked for a review of this match."),
        "no_such_deal": _("There is no such daily deal or duel, or you may not see it."),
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
        "key_reused": _("That key was already used for another move."),
        "stale": _("The table changed before your move arrived. Have another look."),
        "not_in_play": _("You are out of this match."),
        "not_your_turn": _("It is not your turn."),
        "not_in_hand": _("You do not hold that card."),
        "cannot_queue": _("You can only queue a card during a hold, when you are next."),
        "locked": _("Your last card did not fit. Wait a second."),
        "paused": _("The host has paused the match."),
        "not_paused": _("The match is not paused."),
        "no_pause_left": _("A match can be paused for %(minutes)s minutes in all."),
        "not_friendly": _("That is only for friendly live tables, outside tournaments and duels."),
        "not_absent": _("That player is connected, or it is not their turn."),
        "no_clock": _("That seat has no clock running."),
        "enough_time": _("That seat already has more than a whole turn left."),
        "not_silent": _("A seat can only be removed after 14 silent days."),
        "tournament_started": _("The tournament has already started."),
        "tournament_over": _("The tournament is over."),
        "tournament_full": _("A tournament can have at most %(most)s players."),
        "no_round_left": _("The last round has already started."),
        "not_entered": _("You have not signed up for this tournament."),
        "check_in_closed": _("Check-in is for evenings, and opens an hour before the start."),
        "too_few_players": _("It needs %(least)s players. At an evening, they must be checked in."),
        "rounds_fixed": _("The number of rounds cannot be changed that way now."),
        "guests_entered": _("Guests have signed up, so it cannot be rated or for members only."),
        "no_decision": _("You had no decision to make there."),
        "tried_again": _("A position that is tried again has no record, review or rematch."),
        "deal_closed": _("The time for these cards is over."),
        "cannot_duel": _("A duel can only use the cards of your own ordinary match against bots."),
        "no_hint": _("You have no move to make just now."),
    },
    413: {"too_large": _("That message is too large.")},
    429: {
        "too_fast": _("That is too fast. Wait a moment and try again."),
        "too_many_tables": _("You already have %(most)s open tables. Start or leave one first."),
        "too_many_matches": _("You already have %(most)s matches going. Finish one first."),
        "too_many_invitations": _("You can send at most %(most)s invitations an hour."),
        "too_many_house_rules": _("You can save %(most)s sets of house rules. Delete one first."),
        "too_many_tournaments": _("You already organise %(most)s tournaments. End one first."),
        "too_many_reviews": _("%(most)s of your reviews are being worked out. Try again shortly."),
        "too_many_duels": _("You can begin at most %(most)s duels a day."),
        "too_many_sockets": _("You have too many tables open at once. Close some tabs."),
    },
    503: {"try_again": _("The club could not save that just now. Try again.")},
}
_REASONS: dict[str, tuple[int, "StrPromise"]] = {
    code: (status, words) for status, codes in _BY_STATUS.items() for code, words in codes.items()
}


class Refusal(Exception):
    """The request was not carried out, for the reason that `code` names.

    Usually nothing has changed. In Stress, `misfit` locks the seat and `covered` logs a collision:
    those changes are saved before the refusal is raised.
    """

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.status, self._words = _REASONS.get(code) or (409, _of_a_game(code))
        self._facts = facts

    @property
    def detail(self) -> str:
        """In the active language."""
        return str(self._words) % self._facts


def _of_a_game(code: str) -> "StrPromise":
    for entry in CATALOG.values():
        if code in entry.refusals:
            return entry.refusals[code]
    raise KeyError(code)
