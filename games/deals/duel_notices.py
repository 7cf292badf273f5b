"""The notices of a duel. They give no result, as their reader may still be playing."""

from datetime import datetime, timedelta

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Notice
from accounts.notices import outbox
from accounts.notices.kinds import Words, notice_kind
from games.engine.notices.words import moment_words
from games.models import SharedDeal

CHALLENGED, REMINDER, OVER = "duel", "duel_reminder", "duel_over"
REMINDED_BEFORE = timedelta(days=1)


def challenge(deal: SharedDeal, by: Member, member_id: int) -> None:
    _queue(deal, member_id, CHALLENGED, by=by.name)


def remind(deal: SharedDeal, member_id: int) -> None:
    before = min(REMINDED_BEFORE, (deal.closes_at - deal.created_at) / 2)
    _queue(deal, member_id, REMINDER, send_at=deal.closes_at - before)


def tell_end(deal: SharedDeal, member_id: int) -> None:
    _queue(deal, member_id, OVER)


def withdraw(deal: SharedDeal, member_id: int) -> None:
    outbox.withdraw(member_id, f"duel:{deal.pk}", [CHALLENGED, REMINDER])


def _queue(
    deal: SharedDeal, member_id: int, kind: str, send_at: datetime | None = None, **params: str
) -> None:
    outbox.queue(
        member_id,
        kind,
        key=f"{kind}:{deal.pk}:{member_id}",
        topic=f"duel:{deal.pk}",
        url=deal.get_absolute_url(),
        params={"game": deal.game_name, "until": deal.closes_at.isoformat(), **params},
        send_at=send_at,
        expires_at=None if kind == OVER else deal.closes_at,
    )


@notice_kind(CHALLENGED, _("You are challenged to a duel"))
def _challenged(notice: Notice) -> Words:
    facts = {"name": notice.params["by"] or gettext("Former member"), "game": notice.params["game"]}
    title = gettext("%(name)s challenges you to a duel in %(game)s") % facts
    how = gettext("You play the same cards against the same bots, each when it suits you.")
    return Words(title, [how, _play_by(notice)], gettext("Go to the duel"))


@notice_kind(REMINDER, _("A duel is about to end"))
def _reminder(notice: Notice) -> Words:
    title = gettext("Your %(game)s duel is about to end") % notice.params
    return Words(title, [_play_by(notice)], gettext("Go to the duel"))


@notice_kind(OVER, _("A duel is over"), news=True)
def _over(notice: Notice) -> Words:
    title = gettext("Your %(game)s duel is over") % notice.params
    return Words(title, [gettext("See how the others did.")], gettext("Go to the duel"))


def _play_by(notice: Notice) -> str:
    until = datetime.fromisoformat(notice.params["until"])
    return gettext("Play by %(time)s.") % {"time": moment_words(until)}
