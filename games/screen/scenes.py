"""What a screen shows: a code, a waiting room, a match, a result or a tournament.

A scene is rendered without the request, so it is the same whoever is signed in on that browser.
"""

import time
from functools import cache
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from accounts.club import club_settings
from accounts.links import club_link, club_reach
from accounts.models import Screen
from games.access.caller import Caller, caller_of
from games.access.screens import hash_of, looking_on
from games.engine.payloads import first_message
from games.models import Match, Seat, Status, Tournament
from games.rules.events import Json
from games.screen.following import is_on_the_table, subject_of
from games.screen.pairing import code_for
from games.tables.nights import night_standings
from games.tables.pages.qr import qr_picture
from games.tables.pages.seat_help import help_badges
from games.tables.pages.way_in import link_from
from games.tournaments.notices import who_won
from games.tournaments.pages import links
from games.tournaments.pages.board import Board
from games.tournaments.payloads import matches_ended
from games.wording.seats import distinct_names

Players = list[tuple[Seat, str]]
# What changes a tournament's scene with no new revision, such as the hour, shows within this time.
FRESH_SECONDS = 20


class Scene(NamedTuple):
    html: str | None
    """None if the page already has this `version`."""
    table: Json | None = None
    """For a match that is being played: what the page needs to draw it and keep it current."""
    version: str = ""


def scene_of(request: HttpRequest, screen: Screen | None) -> Scene:
    """The query names the `match` or the `version` that the page has already drawn."""
    if screen is None:
        return _code(request)
    subject = subject_of(screen)
    if subject is None:
        return Scene(_render("idle", member=screen.member))
    if isinstance(subject, Tournament):
        return tournament_scene(subject, screen.member, request.GET.get("version", ""))
    seats = list(subject.seats.select_related("member"))
    players = list(zip(seats, distinct_names(seats), strict=True))
    if subject.status == Status.OPEN:
        return _waiting_room(screen, subject, players)
    if subject.status == Status.CANCELLED or not is_on_the_table(subject, timezone.now()):
        return _result(subject, players)
    table: Json = {
        "id": subject.pk,
        "names": [name for _seat, name in players],
        "script": static(f"js/games/{subject.game}.js"),
    }
    if request.GET.get("match") != subject.pk:
        table["first"] = first_message(subject.pk, looking_on(screen, subject.pk))
        table["help"] = help_badges(subject.game, table["first"]["seats"])
    return Scene(_render("match", match=subject, styles=_styles(subject)), table)


def tournament_scene(tournament: Tournament, viewer: object, drawn: str) -> Scene:
    """The QR code has the link that `viewer` may hand out."""
    ended, period = matches_ended(tournament.pk), int(time.time() // FRESH_SECONDS)
    begun = tournament.rounds.filter(started_at__lte=timezone.now()).count()
    version = f"{tournament.pk}.{tournament.revision}.{begun}.{ended}.{period}"
    if version == drawn:
        return Scene(None, version=version)
    board, qr = Board(tournament), qr_picture(links.link_from(viewer, tournament))
    return Scene(_render("tournament", tournament=tournament, board=board, qr=qr), version=version)


@cache
def game_style(game: str, name: str) -> str:
    """The path of one of a game's optional style sheets, or "" if it has none."""
    path = f"css/games/{game}/{name}.css"
    return path if finders.find(path) else ""


def _waiting_room(screen: Screen, match: Match, players: Players) -> Scene:
    """Between a night's matches, each player has their points, and the leader comes first."""
    points: dict[int | None, float] = {
        line.member_id: line.points for line in night_standings(match.pk)
    }
    scored = [(seat, name, points.get(seat.member_id)) for seat, name in players]
    # Only those of the night, whose names the screen has shown before.
    kept = match.invitations.filter(accepted=None, member__in=points).select_related("member")
    awaited = [(each, points[each.member_id]) for each in kept.order_by("pk")]
    scored.sort(key=lambda each: -(each[2] or 0))
    qr = qr_picture(link_from(Caller.of(screen.member), match))
    return Scene(
        _render("waiting_room", match=match, players=scored, awaited=awaited, night=points, qr=qr)
    )


def _result(match: Match, players: Players) -> Scene:
    places = sorted(players, key=lambda each: each[0].place or 0)
    winners = [(seat, name) for seat, name in places if seat.place == 1]
    verdict, night = who_won(name for _seat, name in winners), night_standings(match.pk)
    return Scene(
        _render("result", match=match, places=places, winners=winners, verdict=verdict, night=night)
    )


def _styles(match: Match) -> list[str]:
    own = game_style(match.game, "screen")
    return [own] if own else ["css/table-pieces.css", f"css/games/{match.game}.css"]


def _code(request: HttpRequest) -> Scene:
    code = code_for(hash_of(request), caller_of(request).address)
    qr = qr_picture(club_link(f"{reverse('screen-pair')}?code={code}"))
    return Scene(_render("code", code=code, qr=qr))


def _render(name: str, **context: object) -> str:
    club = {"club_name": club_settings().name, "club_reach": club_reach()}
    return render_to_string(f"screen/scenes/{name}.html", club | context)
