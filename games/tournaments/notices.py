"""What members and the club's channel are told of tournaments, and in which words."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.club import club_settings
from accounts.models import Member, Notice
from accounts.notices import club_channel, outbox
from accounts.notices.kinds import Words, notice_kind
from games.models import Entrant, Match, Tournament, Visibility
from games.rules import GAMES

INVITE_BEFORE = timedelta(days=2)
REMIND_BEFORE = timedelta(minutes=30)
# Time for the organiser to correct a slip.
ANNOUNCE_AFTER = timedelta(minutes=2)
MOST_NAMES = 5
# Somebody who has not said yes gets no more notices than this, and then only the lobby tells.
MOST_NOTICES_A_DAY = 5


class TournamentNotice(StrEnum):
    INVITED = "tournament_invited"
    REMINDER = "tournament_reminder"
    CHANGED = "tournament_changed"
    ROUND = "tournament_round"
    DECIDED = "tournament_decided"


OF_THE_PLAN = (TournamentNotice.INVITED, TournamentNotice.REMINDER, TournamentNotice.CHANGED)


def tell(
    tournament: Tournament,
    member_id: int,
    kind: TournamentNotice,
    *,
    url: str = "",
    send_at: datetime | None = None,
    expires_at: datetime | None = None,
    **params: object,
) -> None:
    """Queues a notice. The tournament's name, time and state are read when it is sent."""
    if params.get("entered") or params.get("cancelled"):
        news = Entrant.News.CANCELLED if params.get("cancelled") else Entrant.News.ENTERED
        tournament.entrants.filter(member=member_id).update(news=news)
    key = f"{kind}:{tournament.pk}:{member_id}:{tournament.revision}"
    outbox.queue(
        member_id,
        kind,
        key=f"{key}:entered" if params.get("entered") else key,
        topic=topic_of(tournament),
        url=url or tournament.get_absolute_url(),
        params=params,
        send_at=send_at,
        expires_at=expires_at,
    )


def invite(tournament: Tournament, member_id: int, by: Member | None) -> None:
    """Tells of an invitation, or that the organiser has entered the member."""
    entered = tournament.entrants.filter(member=member_id, state=Entrant.State.ENTERED).exists()
    facts: dict[str, Any] = {"by": by.name, "entered": entered} if by else {}
    times = _invitation_times(tournament, waits=by is None)
    tell(tournament, member_id, TournamentNotice.INVITED, **times, **facts)


def follow_move(tournament: Tournament, entrant: Entrant, *, tell_them: bool) -> None:
    """Gives waiting notices their new times, and tells a member who may expect the old one."""
    member_id = entrant.member_id
    invitation = _invitations(tournament).filter(member=member_id)
    times = _invitation_times(tournament, waits=entrant.invited_by_id is None)
    waiting = invitation.filter(state=Notice.State.WAITING)
    waiting.update(**times, next_try_at=times["send_at"])
    if entrant.state == Entrant.State.ENTERED:
        remind(tournament, member_id)
        if tell_them:
            tournament.entrants.filter(pk=entrant.pk, news="").update(news=Entrant.News.MOVED)
    elif waiting.exists() and not invitation.exclude(sent_at=None).exists():
        return
    withdraw(tournament, member_id, TournamentNotice.CHANGED)
    if tell_them and (entrant.invited_at is None or not _is_nagged(tournament, member_id)):
        tell(tournament, member_id, TournamentNotice.CHANGED, expires_at=times["expires_at"])


def _is_nagged(tournament: Tournament, member_id: int) -> bool:
    yesterday = timezone.now() - timedelta(days=1)
    told = Notice.objects.filter(
        member=member_id, topic=topic_of(tournament), sent_at__gt=yesterday
    )
    return told.values("key").distinct().count() >= MOST_NOTICES_A_DAY


def expecting(tournament: Tournament) -> list[int]:
    """Who has not answered, but should hear that it is off: regulars, and whoever was told."""
    invited = tournament.entrants.filter(state=Entrant.State.INVITED)
    if not tournament.series_id:
        invited = invited.filter(
            member__in=_invitations(tournament).exclude(sent_at=None).values("member")
        )
    return list(invited.values_list("member", flat=True))


def _invitations(tournament: Tournament) -> QuerySet[Notice]:
    return Notice.objects.filter(topic=topic_of(tournament), kind=TournamentNotice.INVITED)


def _invitation_times(tournament: Tournament, *, waits: bool) -> dict[str, Any]:
    """Next week's evening is made while this one is played, so its invitations wait."""
    now, starts_at = timezone.now(), tournament.starts_at
    send_at, expires_at = now, None
    if starts_at and tournament.is_evening and tournament.status == Tournament.Status.PLANNED:
        expires_at = starts_at + REMIND_BEFORE
        if waits and tournament.series_id:
            send_at = max(now, starts_at.astimezone(tournament.zone) - INVITE_BEFORE)
    return {"send_at": send_at, "expires_at": expires_at}


def withdraw(tournament: Tournament, member_id: int, *kinds: TournamentNotice) -> None:
    outbox.withdraw(member_id, topic_of(tournament), kinds)


def remind(tournament: Tournament, member_id: int) -> None:
    """Replaces any earlier reminder. Opening its link checks the member in."""
    withdraw(tournament, member_id, TournamentNotice.REMINDER)
    starts_at = tournament.starts_at
    if tournament.is_evening and starts_at and starts_at - REMIND_BEFORE > timezone.now():
        # It may break quiet hours if the member chose this time, by signing up themselves.
        chosen = tournament.entrants.filter(member=member_id, invited_at=None).exists()
        times = {"send_at": starts_at - REMIND_BEFORE, "expires_at": starts_at + REMIND_BEFORE}
        tell(tournament, member_id, TournamentNotice.REMINDER, url="", urgent=chosen, **times)


def post_planned(tournament: Tournament) -> None:
    def write() -> tuple[str, str]:
        games = ", ".join(GAMES[game].name for game in dict.fromkeys(tournament.games))
        with timezone.override(club_settings().zone):
            starts = when(tournament)
        return f"{tournament.get_kind_display()}: {tournament.name}", f"{games}. {starts}".strip()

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


def post_winners(tournament: Tournament, winners: list[Member]) -> None:
    names = [club_channel.placeholder(winner) for winner in winners]
    if _is_public(tournament):
        club_channel.post(
            f"tournament-won:{tournament.pk}",
            lambda: (_decided_title(tournament.name), who_won(names)),
            tournament.get_absolute_url(),
            naming=winners,
        )


def who_won(winners: Iterable[str]) -> str:
    names = list(winners)
    shown = ", ".join(names[:MOST_NAMES]) + "…" * (len(names) > MOST_NAMES)
    return ngettext("%(names)s wins.", "%(names)s share the win.", len(names)) % {"names": shown}


@notice_kind(TournamentNotice.INVITED, _("You are invited to an evening or a league"))
def _invited(notice: Notice) -> Words:
    tournament = _tournament_of(notice)
    entered, facts = notice.params.get("entered"), {"name": tournament.name}
    title = gettext("You are in %(name)s") if entered else gettext("You are invited to %(name)s")
    sentences = [when(tournament)]
    if by := notice.params.get("by"):
        why = gettext("%(name)s invites you.")
        if entered:
            why = gettext("%(name)s has signed you up.")
        sentences.insert(0, why % {"name": by})
    return Words(title % facts, sentences, gettext("Have a look"))


@notice_kind(TournamentNotice.REMINDER, _("Your card evening is about to start"))
def _reminder(notice: Notice) -> Words:
    tournament = _tournament_of(notice)
    planned = tournament.status == Tournament.Status.PLANNED
    title = gettext("%(name)s starts soon") % {"name": tournament.name}
    sentences = [when(tournament), gettext("Open its page to check in.")]
    return Words(title if planned else tournament.name, sentences, gettext("Check in"))


@notice_kind(TournamentNotice.CHANGED, _("An evening or a league is moved or cancelled"))
def _changed(notice: Notice) -> Words:
    return change_words(_tournament_of(notice), cancelled=bool(notice.params.get("cancelled")))


def change_words(tournament: Tournament, *, cancelled: bool) -> Words:
    facts = {"name": tournament.name}
    if not cancelled:
        title, sentences = gettext("%(name)s has a new time"), [when(tournament)]
    else:
        title, sentences = gettext("%(name)s is cancelled"), []
        if tournament.starts_at:
            was = gettext("It was planned for %(time)s.")
            sentences.append(was % {"time": _written(tournament.starts_at)})
        if tournament.weekly:
            sentences.append(gettext("The other weeks go on."))
        elif tournament.series_id:
            sentences.append(gettext("It no longer repeats."))
    return Words(title % facts, sentences, gettext("Have a look"))


@notice_kind(TournamentNotice.ROUND, _("A league round starts"), news=True)
def _round(notice: Notice) -> Words:
    facts = notice.params | {"name": _tournament_of(notice).name}
    if final := notice.params.get("final"):
        title = gettext("The final of %(name)s has started") % facts
        if final == "yours":
            return Words(title, [gettext("You are in the final.")], gettext("Go to the table"))
        return Words(title, [gettext("You are not in the final.")], gettext("See the standings"))
    title = gettext("Round %(round)d of %(name)s has started") % facts
    text = gettext("Your %(game)s match has started") % facts + "."
    if not Match.objects.filter(pk=notice.url.split("/")[-2], ended_at=None).exists():
        text = gettext("The match is over.")
    return Words(title, [text], gettext("Go to the table"))


@notice_kind(TournamentNotice.DECIDED, _("A league is decided"), news=True)
def _decided(notice: Notice) -> Words:
    # It names no winner, as their name would outlast the deletion of their account.
    place = gettext("Your place: %(place)s of %(count)s") % notice.params
    title = _decided_title(_tournament_of(notice).name)
    return Words(title, [place], gettext("See the standings"))


def _tournament_of(notice: Notice) -> Tournament:
    return Tournament.objects.get(pk=notice.topic.removeprefix("tournament:"))


def _decided_title(name: str) -> str:
    return gettext("%(name)s is decided") % {"name": name}


def _written(moment: datetime) -> str:
    # Translators: a Django date format, like all with "j M". M has a capital; b and N have none.
    return date_format(timezone.localtime(moment), gettext("D j M H:i T"))


def when(tournament: Tournament) -> str:
    if tournament.status != Tournament.Status.PLANNED:
        return gettext("The tournament has already started.")
    starts_at = tournament.starts_at
    return gettext("Starts %(time)s.") % {"time": _written(starts_at)} if starts_at else ""


def _is_public(tournament: Tournament) -> bool:
    return tournament.visibility == Visibility.PUBLIC and not tournament.organiser.is_demo


def _planned_key(tournament: Tournament) -> str:
    games = ",".join(dict.fromkeys(tournament.games))
    return f"tournament:{tournament.pk}:{tournament.name}:{tournament.starts_at}:{games}"


def topic_of(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}"
