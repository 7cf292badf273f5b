"""The kinds of notice about a table, and what each says.

The words are written from the notice's params alone, which hold no card.
"""

from datetime import datetime
from enum import StrEnum

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice
from accounts.notices.deadlines import deadline_of
from accounts.notices.kinds import REMINDER, TURN, Words, notice_kind
from games.catalog import CATALOG

MOST_NAMES = 4


class TableNotice(StrEnum):
    MATCH_STARTED = "match_started"
    YOUR_TURN = TURN
    REMINDER = REMINDER
    NUDGED = "nudged"
    TURN_MISSED = "turn_missed"
    MATCH_WAITS = "match_waits"
    CANCEL_OFFERED = "cancel_offered"
    MATCH_OVER = "match_over"
    TABLE_FULL = "table_full"
    TABLE_CLOSED = "table_closed"
    INVITED = "invited"
    INVITATION_ANSWERED = "invitation_answered"


@notice_kind(TableNotice.MATCH_STARTED, _("A match starts"))
def _match_started(notice: Notice) -> Words:
    title = gettext("Your %(game)s match has started") % notice.params
    return Words(title, [_company(notice)], gettext("Go to the table"))


@notice_kind(TableNotice.YOUR_TURN, _("It is your turn"))
def _your_turn(notice: Notice) -> Words:
    if notice.params.get("hold") and not notice.params.get("moves_next"):
        title = gettext("A card waits for your answer in %(game)s")
    else:
        title = gettext("Your turn in %(game)s")
    return Words(title % notice.params, _about_the_turn(notice), gettext("Go to the table"))


@notice_kind(TableNotice.REMINDER, _("Your time is running out"))
def _reminder(notice: Notice) -> Words:
    if notice.params.get("hold") or notice.params.get("times_out", True):
        title = gettext("Your time is running out in %(game)s")
    else:
        title = gettext("The others are waiting for you in %(game)s")
    return Words(title % notice.params, _about_the_turn(notice), gettext("Go to the table"))


@notice_kind(TableNotice.NUDGED, _("A player nudges you"))
def _nudged(notice: Notice) -> Words:
    title = gettext("%(name)s is waiting for you in %(game)s") % _by_whom(notice)
    return Words(title, [_company(notice)], gettext("Go to the table"))


@notice_kind(TableNotice.TURN_MISSED, _("You missed a turn"))
def _turn_missed(notice: Notice) -> Words:
    if notice.params.get("forfeited"):
        title = gettext("You forfeited your seat in %(game)s")
        if notice.params.get("removed"):
            sentences = [gettext("Another player removed it after 14 silent days.")]
        else:
            sentences = [gettext("You missed too many turns in a row.")]
    elif notice.params.get("stand_in"):
        title = gettext("The stand-in plays for you in %(game)s")
        if notice.params.get("removed"):
            why = gettext("Another player called it after 14 silent days.")
        else:
            why = gettext("You missed two turns in a row.")
        sentences = [why, gettext("You can take your seat back at any time.")]
    elif notice.params.get("friendly"):
        title = gettext("You missed a turn in %(game)s")
        sentences = [
            gettext("A move was made for you."),
            gettext("If you miss the next turn too, the stand-in plays until you are back."),
        ]
    else:
        title = gettext("You missed a turn in %(game)s")
        left = notice.params["misses_left"]
        warning = ngettext(
            "If you miss the next turn too, you forfeit your seat.",
            "If you miss the next %(count)d turns too, you forfeit your seat.",
            left,
        )
        sentences = [gettext("A move was made for you."), warning % {"count": left}]
    return Words(title % notice.params, [*sentences, _company(notice)], gettext("Go to the table"))


@notice_kind(TableNotice.MATCH_WAITS, _("Nobody is playing a match of yours"))
def _match_waits(notice: Notice) -> Words:
    title = gettext("Your %(game)s match waits for somebody to come back") % notice.params
    time = moment_words(datetime.fromisoformat(notice.params["until"]))
    ends = gettext("If nobody is back by %(time)s, it is cancelled.") % {"time": time}
    return Words(title, [ends, _company(notice)], gettext("Go to the table"))


@notice_kind(TableNotice.CANCEL_OFFERED, _("A player offers to cancel"))
def _cancel_offered(notice: Notice) -> Words:
    title = gettext("A player offers to cancel your %(game)s match") % notice.params
    how = gettext("If every player agrees, it ends with no result. To decline, just play on.")
    return Words(title, [how, _company(notice)], gettext("Go to the table"))


@notice_kind(TableNotice.MATCH_OVER, _("A match is over"), news=True)
def _match_over(notice: Notice) -> Words:
    place = notice.params.get("place")
    if place is None:
        title, result = gettext("Your %(game)s match was cancelled"), gettext("It has no result.")
    else:
        won = place == 1
        title = gettext("You won at %(game)s") if won else gettext("Your %(game)s match is over")
        result = gettext("You finished in place %(place)d of %(seats)d.") % notice.params
    return Words(title % notice.params, [result, _company(notice)], gettext("Go to the table"))


@notice_kind(TableNotice.TABLE_FULL, _("Your table is full"))
def _table_full(notice: Notice) -> Words:
    if notice.params.get("has_room"):
        title = gettext("Players have come to your %(game)s table") % notice.params
    else:
        title = gettext("Your %(game)s table is full") % notice.params
    why = gettext("The others are waiting for you to start the match.")
    return Words(title, [why], gettext("Go to the table"))


@notice_kind(TableNotice.TABLE_CLOSED, _("Your table never filled"), news=True)
def _table_closed(notice: Notice) -> Words:
    title = gettext("Your %(game)s table was closed") % notice.params
    why = gettext("Its match did not start in time. You can open a new table whenever you like.")
    return Words(title, [why], gettext("Go to the table"))


@notice_kind(TableNotice.INVITED, _("You are invited to a table"))
def _invited(notice: Notice) -> Words:
    title = gettext("%(name)s invites you to play %(game)s") % _by_whom(notice)
    if notice.params.get("live"):
        pace = gettext("It is a live match, played in one sitting.")
    else:
        pace = gettext("It is a correspondence match: you move when you have time.")
    return Words(title, [pace], gettext("See the invitation"))


@notice_kind(TableNotice.INVITATION_ANSWERED, _("Your invitation is answered"), news=True)
def _invitation_answered(notice: Notice) -> Words:
    if notice.params["accepted"]:
        title = gettext("%(name)s accepted your invitation to %(game)s")
        then = gettext("The match starts when every seat is taken.")
    else:
        title = gettext("%(name)s declined your invitation to %(game)s")
        then = gettext("You can invite someone else.")
    return Words(title % _by_whom(notice), [then], gettext("Go to the table"))


def _about_the_turn(notice: Notice) -> list[str]:
    deadline = deadline_of(notice)
    if deadline is None or deadline <= timezone.now():
        return [_company(notice)]
    if notice.params.get("hold"):
        game = next(each for each in CATALOG.values() if each.rules.name == notice.params["game"])
        clock = str(game.hold_words)
    elif not notice.params.get("times_out", True):
        clock = gettext("Please move by %(time)s.")
    elif notice.params.get("forfeits"):
        clock = gettext("Move by %(time)s, or you forfeit your seat.")
    elif notice.params.get("calls_stand_in"):
        clock = gettext("Move by %(time)s, or the stand-in takes your seat until you are back.")
    else:
        clock = gettext("Move by %(time)s, or a move is made for you.")
    move = gettext("You are next, so it is your move.") if notice.params.get("moves_next") else ""
    return [move, clock % {"time": moment_words(deadline)}, _company(notice)]


def moment_words(moment: datetime) -> str:
    local = timezone.localtime(moment)
    # A zone with no letters of its own is called "-03".
    zone = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
    # Translators: a deadline, as in "Move by Friday 6 March at 14:05 CET".
    return gettext("%(day)s at %(clock)s") % {
        "day": date_format(local, "l j F"),
        "clock": f"{local:%H:%M} {zone}",
    }


def _company(notice: Notice) -> str:
    """A sentence naming the other players, which distinguishes matches of the same game."""
    names = [name or gettext("Former member") for name in notice.params.get("players", [])]
    if len(names) > MOST_NAMES:
        rest = len(names) - MOST_NAMES + 1
        others = ngettext("%(count)d other member", "%(count)d other members", rest)
        names[-rest:] = [others % {"count": rest}]
    if bots := notice.params.get("bots"):
        names.append(ngettext("%(count)d bot", "%(count)d bots", bots) % {"count": bots})
    if not names:
        return ""
    listed = names[-1]
    if len(names) > 1:
        listed = gettext("%(names)s and %(last)s") % {
            "names": ", ".join(names[:-1]),
            "last": listed,
        }
    return gettext("At the table: %(names)s.") % {"names": listed}


def _by_whom(notice: Notice) -> dict[str, str]:
    return {"name": notice.params["by"] or gettext("Former member"), "game": notice.params["game"]}
