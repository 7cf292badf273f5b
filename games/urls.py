"""The addresses of the games' pages."""

from django.urls import path
from django.views.generic import RedirectView

from games.catalog import CATALOG
from games.deals import pages as deals
from games.history.pages import history, leaderboard, night, profile
from games.history.reviews import lessons
from games.history.reviews import pages as reviews
from games.lobby.pages import announcement, buttons, home, members
from games.screen import pages as screen
from games.tables.pages import (
    guest_links,
    latecomers,
    new_table,
    play_now,
    play_on,
    rules,
    shared_seats,
    table,
    waiting_room,
)
from games.tournaments.pages import new_tournament, people, tournament

urlpatterns = [
    path("", home.home, name="home"),
    path("next/", home.next_turn, name="next-turn"),
    path("invitations/<slug:tournament_id>/", buttons.answer_invitation, name="lobby-answer"),
    path("members/", members.members, name="members"),
    path("tables/new/", new_table.new_table, name="new-table"),
    path("tables/bot/", new_table.play_bot, name="play-bot"),
    path("tables/<slug:match_id>/next-bot/", new_table.play_next_bot, name="play-next-bot"),
    path("tables/now/", play_now.play_now, name="play-now"),
    path("tables/anyone/", buttons.together, name="play-anyone"),
    path("tables/<slug:match_id>/fill/", buttons.fill, name="table-fill"),
    path("tables/<slug:match_id>/qr.svg", waiting_room.qr_code, name="table-qr"),
    path("tables/<slug:match_id>/join/", waiting_room.join, name="table-join"),
    path("tables/<slug:match_id>/beside/", shared_seats.seat_beside, name="table-beside"),
    path("tables/<slug:match_id>/here/", shared_seats.choose_players, name="table-players-here"),
    path("tables/<slug:match_id>/leave/", waiting_room.leave, name="table-leave"),
    path("tables/<slug:match_id>/start/", waiting_room.start, name="table-start"),
    path("tables/<slug:match_id>/help/", waiting_room.set_help, name="table-help"),
    path("tables/<slug:match_id>/terms/", waiting_room.change_terms, name="table-terms"),
    path("tables/<slug:match_id>/add-bot/", waiting_room.add_bot, name="table-add-bot"),
    path("tables/<slug:match_id>/remove-bot/", waiting_room.remove_bot, name="table-remove-bot"),
    path("tables/<slug:match_id>/remove/", waiting_room.remove_player, name="table-remove-player"),
    path("tables/<slug:match_id>/invite/", waiting_room.invite, name="table-invite"),
    path("tables/<slug:match_id>/decline/", waiting_room.decline, name="table-decline"),
    path("tables/<slug:match_id>/play-on/", play_on.go_on, name="table-play-on"),
    path("tables/<slug:match_id>/next/", latecomers.next_match, name="table-next"),
    path("tables/<slug:match_id>/sit-out/", play_on.sit_out, name="table-sit-out"),
    path("tables/<slug:match_id>/game/", play_on.change_game, name="table-game"),
    path("tables/<slug:match_id>/call/", play_on.set_call, name="table-call"),
    path("tables/<slug:match_id>/guests/", guest_links.guest_links, name="guest-links"),
    path("tournaments/", tournament.tournaments, name="tournaments"),
    path("tournaments/new/", new_tournament.new_tournament, name="new-tournament"),
    path("tournaments/<slug:tournament_id>/", tournament.tournament_page, name="tournament"),
    path("tournaments/<slug:tournament_id>/screen/", screen.screen_page, name="tournament-screen"),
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
    path("tournaments/<slug:tournament_id>/people/", people.people, name="tournament-people"),
    path("tournaments/<slug:tournament_id>/tell/", people.tell, name="tournament-tell"),
    path("tournaments/<slug:tournament_id>/again/", new_tournament.again, name="tournament-again"),
    path("screen/", screen.screen_page, name="screen"),
    path("screen/scene/", screen.scene, name="screen-scene"),
    path("screen/pair/", screen.pair_page, name="screen-pair"),
    path("daily/", deals.overview, name="daily"),
    path("daily/reminder/", deals.reminder, name="daily-reminder"),
    path("daily/<slug:game>/", deals.today, name="daily-today"),
    path("daily/<slug:game>/<slug:day>/", deals.day, name="daily-day"),
    path("duels/new/", deals.new_duel, name="new-duel"),
    path("duels/<slug:duel_id>/", deals.duel, name="duel"),
    path("duels/<slug:duel_id>/play/", deals.play_duel, name="duel-play"),
    path("duels/<slug:duel_id>/decline/", deals.decline_duel, name="duel-decline"),
    path("duels/<slug:duel_id>/publish/", deals.publish_origin, name="duel-publish"),
    path("history/", history.history, name="history"),
    path("members/<str:name>/", profile.profile, name="profile"),
    path("leaderboards/", RedirectView.as_view(url=f"{next(iter(CATALOG))}/")),
    path("leaderboards/points/", leaderboard.points, name="points"),
    path("leaderboards/<slug:game>/", leaderboard.leaderboard, name="leaderboard"),
    path("matches/<slug:match_id>/night/", night.night, name="night"),
    path("matches/<slug:match_id>/review/", reviews.review, name="review"),
    path("matches/<slug:match_id>/review/lessons/", lessons.lessons, name="review-lessons"),
    path("matches/<slug:match_id>/try-again/<int:step>/", lessons.try_again, name="try-again"),
    path("matches/<slug:match_id>/record.json", reviews.record, name="record"),
    path("matches/<slug:match_id>/shuffle-check.json", reviews.shuffle_check, name="shuffle-check"),
    path("matches/<str:match_id>/", table.match_page, name="match"),
    path("admin/announcement/", announcement.announcement, name="announcement"),
    path("rules/", rules.index, name="rules-index"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
]
