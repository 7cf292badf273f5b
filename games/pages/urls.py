from django.urls import path
from django.views.generic import RedirectView

from games.catalog import CATALOG
from games.pages import (
    announcement,
    history,
    home,
    leaderboard,
    members,
    new_table,
    new_tournament,
    play_anyone,
    profile,
    review,
    rules,
    table,
    tournament,
    waiting_room,
    way_in,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("next/", home.next_turn, name="next-turn"),
    path("members/", members.members, name="members"),
    path("tables/new/", new_table.new_table, name="new-table"),
    path("tables/bot/", new_table.play_bot, name="play-bot"),
    path("tables/now/", way_in.play_now, name="play-now"),
    path("tables/anyone/", play_anyone.seek, name="play-anyone"),
    path("tables/<slug:match_id>/fill/", play_anyone.fill, name="table-fill"),
    path("tables/<slug:match_id>/qr.svg", waiting_room.qr_code, name="table-qr"),
    path("tables/<slug:match_id>/join/", waiting_room.join, name="table-join"),
    path("tables/<slug:match_id>/leave/", waiting_room.leave, name="table-leave"),
    path("tables/<slug:match_id>/start/", waiting_room.start, name="table-start"),
    path("tables/<slug:match_id>/add-bot/", waiting_room.add_bot, name="table-add-bot"),
    path("tables/<slug:match_id>/remove-bot/", waiting_room.remove_bot, name="table-remove-bot"),
    path("tables/<slug:match_id>/invite/", waiting_room.invite, name="table-invite"),
    path("tables/<slug:match_id>/decline/", waiting_room.decline, name="table-decline"),
    path("tournaments/", tournament.tournaments, name="tournaments"),
    path("tournaments/new/", new_tournament.new_tournament, name="new-tournament"),
    path("tournaments/<slug:tournament_id>/", tournament.tournament_page, name="tournament"),
    path(
        "tournaments/<slug:tournament_id>/screen/", tournament.big_screen, name="tournament-screen"
    ),
    path("tournaments/<slug:tournament_id>/qr.svg", tournament.qr_code, name="tournament-qr"),
    path(
        "tournaments/<slug:tournament_id>/calendar.ics",
        tournament.calendar,
        name="tournament-calendar",
    ),
    path(
        "tournaments/<slug:tournament_id>/take-part/",
        tournament.take_part,
        name="tournament-take-part",
    ),
    path(
        "tournaments/<slug:tournament_id>/organise/",
        tournament.organise,
        name="tournament-organise",
    ),
    path(
        "tournaments/<slug:tournament_id>/change/", new_tournament.change, name="tournament-change"
    ),
    path("tournaments/<slug:tournament_id>/again/", new_tournament.again, name="tournament-again"),
    path("history/", history.history, name="history"),
    path("members/<str:name>/", profile.profile, name="profile"),
    path("leaderboards/", RedirectView.as_view(url=f"{next(iter(CATALOG))}/")),
    path("leaderboards/points/", leaderboard.points, name="points"),
    path("leaderboards/<slug:game>/", leaderboard.leaderboard, name="leaderboard"),
    path("matches/<slug:match_id>/review/", review.review, name="review"),
    path("matches/<slug:match_id>/record.json", review.record, name="record"),
    path("matches/<slug:match_id>/shuffle-check.json", review.shuffle_check, name="shuffle-check"),
    path("matches/<str:match_id>/", table.match_page, name="match"),
    path("admin/announcement/", announcement.announcement, name="announcement"),
    path("rules/", rules.index, name="rules-index"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
]
