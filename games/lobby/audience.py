"""Whose lobby a piece of news may have changed."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from games.access.caller import Caller
from games.access.matches import listed_for
from games.engine.broadcast import News
from games.lobby.lists import ANY_GUEST, ANY_MEMBER
from games.models import Entrant, Invitation, Match, Seat, Tournament


class Audience(NamedTuple):
    members: set[int]
    all_members: bool = False
    everybody: bool = False

    def includes(self, caller: Caller) -> bool:
        if self.everybody or (self.all_members and caller.is_member):
            return True
        return caller.member_id in self.members


def audience_of(batch: Sequence[News]) -> Audience:
    """What is not listed concerns only those who take part in it, or are invited to."""
    members = {member for news in batch for member in news.get("members", ())}
    listable = [news for news in batch if news.get("lobby")]
    if not listable:
        return Audience(members)
    match_ids = {news["match"] for news in listable if "match" in news}
    tournament_ids = {news["tournament"] for news in listable if "tournament" in news}
    if any(n.get("relisted") or not n.keys() & {"match", "tournament"} for n in listable):
        return Audience(members, everybody=True)
    matches = Match.objects.filter(pk__in=match_ids)
    tournaments = Tournament.objects.filter(pk__in=tournament_ids)

    def is_listed(stranger: Caller) -> bool:
        listed = listed_for(stranger)
        was_listed = Q(was_listed=True)
        return matches.filter(listed).exists() or tournaments.filter(listed | was_listed).exists()

    if is_listed(ANY_GUEST):
        return Audience(members, everybody=True)
    seats = Seat.objects.filter(match__in=match_ids).exclude(member=None)
    members.update(
        seats.values_list("member", flat=True),
        Invitation.objects.filter(match__in=match_ids).values_list("member", flat=True),
        Entrant.objects.filter(tournament__in=tournament_ids).values_list("member", flat=True),
        tournaments.values_list("organiser", flat=True),
    )
    return Audience(members, all_members=is_listed(ANY_MEMBER))
