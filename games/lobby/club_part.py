"""The lobby's pushed regions, read once for any number of readers.

Each list is read for a stranger, and then cut down for each reader in memory. A page load is the
same with one reader.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from games.access.caller import Caller
from games.access.matches import may_look_around
from games.catalog import all_games
from games.lists.members import online_members
from games.lists.paging import page_of_rows
from games.live.feeds import Values
from games.lobby import club_news, evenings, lists, together
from games.models import Pace
from games.wording.markdown import as_html, as_plain

TABLES_A_PAGE = 5
MOST_ONLINE = 24


class LobbyReader(NamedTuple):
    caller: Caller
    language: str | None
    page: int
    """Of the open tables."""


class Present(NamedTuple):
    pk: int
    name: str
    face: str | None


class _Lists:
    """What is listed for all members, or for all guests."""

    def __init__(self, stranger: Caller) -> None:
        self.tables = lists.open_tables(stranger)
        self.waiting = together.in_turn(self.tables)
        self.running = lists.running_matches(stranger)
        self.titles = club_news.latest_titles(stranger)
        self.wins = club_news.latest_wins(stranger)
        self.evenings = evenings.coming(stranger)
        self.may_join = may_look_around(stranger)
        pinned = club_news.announcement() if stranger.is_member else None
        self.pinned = pinned and {"html": as_html(pinned.text), "plain": as_plain(pinned.text)}


def regions_for(
    readers: Sequence[LobbyReader], kept_apart: Mapping[int, Collection[int]]
) -> list[dict[str, Values]]:
    """For each reader, the values of each template. `kept_apart` has every reader's blocks."""
    entries, own_tables = evenings.entries_of(set(kept_apart)), together.own_tables(set(kept_apart))
    lists_for = cache(_Lists)
    tiles = [game.key for game in all_games()]
    paces = Pace.values
    enough = MOST_ONLINE + 1 + max(map(len, kept_apart.values()))

    @cache
    def present(language: str | None) -> list[Present]:
        return [Present(m.pk, m.name, m.face) for m in online_members(enough, language)]

    chosen = []
    wanted: dict[Caller, set[str]] = {}
    for caller, _, number in readers:
        me, stranger = caller.member_id or 0, lists.stranger_like(caller)
        listed, apart = lists_for(stranger), kept_apart[me]
        joinable = lists.joinable(listed.tables, me, apart)
        ids = list(islice(joinable, number * TABLES_A_PAGE + 1))[(number - 1) * TABLES_A_PAGE :]
        watched = lists.to_watch(listed.running, me, apart)
        wanted.setdefault(stranger, set()).update(ids, watched)
        chosen.append((me, stranger, ids, watched))
    rows = {stranger: lists.rows_of(stranger, ids) for stranger, ids in wanted.items()}

    regions: list[dict[str, Values]] = []
    for (caller, language, number), (me, stranger, ids, watched) in zip(
        readers, chosen, strict=True
    ):
        listed, apart, found = lists_for(stranger), kept_apart[me], rows[stranger]
        tables = [found[each] for each in ids if each in found]
        offers = together.offers(listed.waiting, own_tables[me], me, apart)
        titles = (title for among, title in listed.titles if among is None or me in among)
        here = present(language) if caller.is_member else []
        online = {"online": [p for p in here if p.pk != me and p.pk not in apart][:MOST_ONLINE]}
        regions.append(
            {
                "lobby/evening_news.html": {
                    "invited_to": evenings.inviting(entries[me], apart),
                    "evening_news": evenings.news_in(entries[me], me),
                },
                "lobby/here.html": online,
                "lobby/tiles.html": {
                    "tiles": [(key, [(p, offers.get((key, p))) for p in paces]) for key in tiles]
                },
                "lobby/open_tables.html": {"page": page_of_rows(tables, number, TABLES_A_PAGE)},
                "lobby/online.html": online,
                "lobby/pinned.html": {"announcement": listed.pinned},
                "lobby/coming.html": {
                    "evening": evenings.next_evening(listed.evenings, entries[me], me),
                    "may_join": listed.may_join,
                },
                "lobby/watch.html": {
                    "watch": [found[each] for each in watched if each in found],
                    "results": [
                        *club_news.without(titles, apart, club_news.MOST_TITLES),
                        *club_news.without(listed.wins, apart, club_news.MOST_RESULTS),
                    ],
                },
            }
        )
    return regions
