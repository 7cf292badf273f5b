"""The club's refusals: each one's code, HTTP status and words.

Those that only one game gives are in its entry in the catalog, and have the status 409.
"""

from typing import TYPE_CHECKING

from django.http import JsonResponse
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
        "bad_call_url": _(
            "The link to a call must be a web address, such as meet.example.org/family, "
            "of at most %(most)s characters."
        ),
        "unknown_bot": _("There is no such bot."),
        "unknown_member": _("No member has that name."),
        "unclear_name": _("Which do you mean: %(names)s?"),
        "unknown_friend": _("No member is called %(name)s."),
        "how_many_friends": _("Choose from 1 to %(most)s other members."),
        "nobody_ticked": _("Tick somebody first."),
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
        "not_a_guest": _("The host can make a sign-in link only for a guest at this table."),
        "guest_elsewhere": _(
            "That guest also plays at somebody else’s table, so only the staff can make a link."
        ),
        "no_guests": _("A guest cannot sit at a rated or members-only table."),
        "blocked": _("You cannot share a table with that member."),
        "rated_race": _("You began this rated match without a token, so a token cannot play on."),
        "not_staff": _("Only the club’s staff can do that."),
        "shared_rated": _("Two people on one device cannot play at the same rated table."),
        "needs_proof": _("Others have used this device too, so show that it is you first."),
        "not_your_line": _("Only its writer or the staff can remove a message."),
        "removed_from_chat": _("You were removed from this tournament, so you cannot write here."),
        "no_hints_here": _("The daily deal and duels are played without hints."),
        "cannot_invite": _("You cannot invite %(name)s."),
        "cannot_challenge": _("You cannot challenge %(name)s."),
        "no_coach": _("Hints are given against bots alone, or if the host gave them to your seat."),
    },
    404: {
        "not_found": _("There is no such match, or you may not see it."),
        "no_screen": _("No screen shows that code. Type the one that it shows now."),
        "no_tournament": _("There is no such tournament, or you may not see it."),
        "no_route": _("The API has no such route. See /api/v1/docs."),
        "no_house_rules": _("You have no such house rules."),
        "no_review": _("You have not asked for a review of this match."),
        "no_such_deal": _("There is no such daily deal or duel, or you may not see it."),
        "no_such_seat": _("Nobody sits in that seat."),
        "no_such_line": _("There is no such message."),
    },
    409: {
        "not_started": _("The match has not started yet."),
        "match_over": _("The match is over."),
        "not_finished": _("The match has not been played to its end."),
        "not_open": _("This table is no longer open."),
        "table_full": _("Every seat is taken. Ask the host to add one."),
        "fixed_terms": _("This table’s terms are fixed, and the same for everybody."),
        "agreed_terms": _(
            "Others have sat down, so the pace stays, and no rating or higher stake can be added."
        ),
        "terms_changed": _("The host has changed the pace, the rating or the stake. Look again."),
        "enough_players": _("That many have already sat down, so start the match yourself."),
        "too_few_seats": _("%(game)s needs at least %(least)s players."),
        "already_seated": _("That member already has a seat here."),
        "seed_used": _("This page was out of date. It has a new shuffle now: try again."),
        "no_invitation": _("You have no invitation to this table."),
        "removed_by_host": _("The host is keeping this table for others."),
        "key_reused": _("That key was already used for another move."),
        "stale": _("The table changed before your move arrived. Have another look."),
        "not_in_play": _("You are out of this match."),
        "not_your_turn": _("It is not your turn."),
        "not_in_hand": _("You do not hold that card."),
        "cannot_queue": _("You can only queue a card during a hold, when you are next."),
        "answered_already": _("In a daily deal or a duel you challenge only when you are asked."),
        "locked": _("Your last card did not fit. Wait a second."),
        "not_begun": _("The round begins in a few seconds."),
        "paused": _("The match is paused."),
        "not_paused": _("The match is not paused."),
        "no_pause_left": _("A match can be paused for %(minutes)s minutes in all."),
        "not_friendly": _("That is only for friendly live tables, outside daily deals and duels."),
        "no_stand_in": _("Rated matches, daily deals and duels have no stand-in."),
        "not_absent": _("That player is not keeping the others waiting."),
        "no_clock": _("That seat has no clock running."),
        "enough_time": _("That seat already has more than a whole turn left."),
        "no_nudge": _("Only a correspondence match has nudges."),
        "seat_away": _("That player is away, and cannot be nudged until they are back."),
        "not_silent": _("A seat can only be removed after 14 silent days."),
        "tournament_started": _("The tournament has already started."),
        "round_not_next": _("That round cannot start yet."),
        "tournament_over": _("The tournament is over."),
        "tournament_full": _("A tournament can have at most %(most)s players."),
        "no_round_left": _("The last round has already started."),
        "rated_needs_a_yes": _("In a rated tournament, players sign up themselves."),
        "said_no": _("%(name)s has said no, and only they can change that."),
        "not_in_tournament": _("%(name)s is not in this tournament."),
        "not_entered": _("You have not signed up for this tournament."),
        "check_in_closed": _("Check-in is for evenings, and opens an hour before the start."),
        "too_few_players": _("It needs %(least)s players. At an evening, they must be checked in."),
        "rounds_fixed": _("The number of rounds cannot be changed that way now."),
        "guests_entered": _("Guests have signed up, so it cannot be rated or for members only."),
        "no_decision": _("You had no decision to make there."),
        "tried_again": _("A position that is tried again has no record, review or rematch."),
        "no_night": _("That is only for friendly live tables at which several people play."),
        "too_many_people": _("%(game)s is for at most %(most)s players."),
        "nobody_left": _("There can be no rematch, as the others can no longer play here."),
        "deal_closed": _("The time for these cards is over."),
        "duel_resigned": _("A match that you gave up cannot be a duel."),
        "cannot_duel": _("A duel can only use the cards of your own ordinary match against bots."),
        "no_hint": _("You have no move to make just now."),
    },
    413: {"too_large": _("That message is too large.")},
    429: {
        "too_fast": _("That is too fast. Wait a moment and try again."),
        "too_many_codes": _("You have tried too many codes. Wait ten minutes."),
        "too_many_tables": _("You already have %(most)s open tables. Start or leave one first."),
        "too_many_matches": _("You already have %(most)s matches going. Finish one first."),
        "too_many_invitations": _("You can send at most %(most)s invitations an hour."),
        "too_many_house_rules": _("You can save %(most)s sets of house rules. Delete one first."),
        "too_many_tournaments": _("You already organise %(most)s tournaments. End one first."),
        "too_many_reviews": _("%(most)s of your reviews are being worked out. Try again shortly."),
        "too_many_duels": _("You can begin at most %(most)s duels a day."),
        "too_many_sockets": _("You have too many tables open at once. Close some tabs."),
        # Not a code, but other words for the one above.
        "network_sockets": _(
            "Too many pages are open on your network. Close some tabs, or sign in as a member."
        ),
        "guest_matches": _(
            "A guest can have %(most)s matches going. Finish one first, or keep your account."
        ),
        "guest_public_tables": _(
            "A guest can sit at %(most)s public tables at once. "
            "Leave one first, or keep your account."
        ),
        "network_matches": _(
            "Guests on your network already have %(most)s matches going. "
            "Finish one first, or play as a member."
        ),
        "network_public_tables": _(
            "Guests on your network already sit at %(most)s public tables. "
            "Play at a private table, or as a member."
        ),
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

    `words` names the reason whose words to use, where one code has several causes.
    """

    def __init__(self, code: str, *, words: str = "", **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.status, self._words = _REASONS.get(words or code) or (409, _of_a_game(code))
        self._facts = facts

    @property
    def detail(self) -> str:
        """The refusal's words, in the active language."""
        return str(self._words) % self._facts

    def as_dict(self) -> dict[str, str]:
        return {"code": self.code, "detail": self.detail}

    def json_response(self) -> JsonResponse:
        return JsonResponse(self.as_dict(), status=self.status)


def _of_a_game(code: str) -> "StrPromise":
    for entry in CATALOG.values():
        if code in entry.refusals:
            return entry.refusals[code]
    raise KeyError(code)
