"""What members and the club's channel are told of tournaments, and in which words."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.club import club_settings
from accounts.models import Notice
from accounts.notices import club_channel, outbox
from accounts.notices.kinds import Words, notice_kind
from games.models import Tournament, Visibility
from games.rules import GAMES

REMIND_BEFORE = timedelta(minutes=30)
# Time for the organiser to correct a slip.
ANNOUNCE_AFTER = timedelta(minutes=2)
MOST_NAMES = 5


class Kind(StrEnum):
    INVITED = "tournament_invited"
    REMINDER = "tournament_reminder"
    CHANGED = "tournament_changed"
    ROUND = "tournament_round"
    DECIDED = "tournament_decided"


def tell(
    tournament: Tournament,
    member_id: int,
    kind: Kind,
    *,
    url: str = "",
    send_at: datetime | None = None,
    expires_at: datetime | None = None,
    **params: object,
) -> None:
    starts_at = tournament.starts_at and tournament.starts_at.isoformat()
    outbox.queue(
        member_id,
        kind,
        key=f"{kind}:{tournament.pk}:{member_id}:{tournament.revision}",
        topic=_topic(tournament),
        url=url or tournament.get_absolute_url(),
        params={"name": tournament.name, "starts_at": starts_at, **params},
        send_at=send_at,
        expires_at=expires_at,
    )


def withdraw(tournament: Tournament, member_id: int, *kinds: Kind) -> None:
    outbox.withdraw(member_id, _topic(tournament), kinds)


def remind(tournament: Tournament, member_id: int) -> None:
    """Replaces any earlier reminder. Opening its link checks the member in."""
    withdraw(tournament, member_id, Kind.REMINDER)
    starts_at = tournament.starts_at
    if tournament.is_evening and starts_at and starts_at - REMIND_BEFORE > timezone.now():
        # The member chose this time, so it may break their quiet hours.
        times = {"send_at": starts_at - REMIND_BEFORE, "expires_at": starts_at + REMIND_BEFORE}
        tell(tournament, member_id, Kind.REMINDER, url="", urgent=True, **times)


def post_planned(tournament: Tournament) -> None:
    def write() -> tuple[str, str]:
        games = ", ".join(GAMES[game].name for game in dict.fromkeys(tournament.games))
        with timezone.override(club_settings().zone):
            when = _starts(tournament.starts_at.isoformat() if tournament.starts_at else None)
        return f"{tournament.get_kind_display()}: {tournament.name}", f"{games}. {when}".strip()

    if _is_public(tournament):
        club_channel.post(
            _planned_key(tournament),
            write,
            tournament.get_absolute_url(),
            topic=f"tournaments of {tournament.organiser_id}",
            send_at=timezone.now() + ANNOUNCE_AFTER,
        )


def withdraw_post(tournament: Tournament) -> None:
    club_channel.withdraw(_planned_key(tournament))


def post_winners(tournament: Tournament, winners: list[str]) -> None:
    if _is_public(tournament):
        club_channel.post(
            f"tournament-won:{tournament.pk}",
            lambda: (_decided_title(tournament.name), who_won(winners)),
            tournament.get_absolute_url(),
        )


def who_won(winners: Iterable[str]) -> str:
    names = list(winners)
    shown = ", ".join(names[:MOST_NAMES]) + "…" * (len(names) > MOST_NAMES)
    return ngettext("%(names)s wins.", "%(names)s share the win.", len(names)) % {"names": shown}


@notice_kind(Kind.INVITED, _("You are invited to an evening or a league"))
def _invited(notice: Notice) -> Words:
    title = gettext("You are invited to %(name)s") % notice.params
    sentences = [gettext("You took part last time."), _starts(notice.params["starts_at"])]
    return Words(title, sentences, gettext("Have a look"))


@notice_kind(Kind.REMINDER, _("Your card evening is about to start"))
def _reminder(notice: Notice) -> Words:
    title = gettext("%(name)s starts soon") % notice.params
    sentences = [_starts(notice.params["starts_at"]), gettext("Open its page to check in.")]
    return Words(title, sentences, gettext("Check in"))


@notice_kind(Kind.CHANGED, _("An evening or a league is moved or cancelled"))
def _changed(notice: Notice) -> Words:
    if notice.params.get("cancelled"):
        return Words(gettext("%(name)s is cancelled") % notice.params, [], gettext("Have a look"))
    title = gettext("%(name)s has a new time") % notice.params
    return Words(title, [_starts(notice.params["starts_at"])], gettext("Have a look"))


@notice_kind(Kind.ROUND, _("A league round starts"))
def _round(notice: Notice) -> Words:
    title = gettext("Round %(round)d of %(name)s has started") % notice.params
    text = gettext("Your %(game)s match has started") % notice.params
    return Words(title, [f"{text}."], gettext("Go to the table"))


@notice_kind(Kind.DECIDED, _("A league is decided"))
def _decided(notice: Notice) -> Words:
    # It names no winner, as their name would outlast the deletion of their account.
    place = gettext("Your place: %(place)s of %(count)s") % notice.params
    return Words(_decided_title(notice.params["name"]), [place], gettext("See the standings"))


def _decided_title(name: str) -> str:
    return gettext("%(name)s is decided") % {"name": name}


def _starts(moment: str | None) -> str:
    if not moment:
        return ""
    time = date_format(timezone.localtime(datetime.fromisoformat(moment)), "D j M H:i T")
    return gettext("Starts %(time)s.") % {"time": time}


def _is_public(tournament: Tournament) -> bool:
    return tournament.visibility == Visibility.PUBLIC and not tournament.organiser.is_demo


def _planned_key(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}:{tournament.name}:{tournament.starts_at}"


def _topic(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}"
