from django.urls import path

from games.views import home, members, new_table, seating, waiting_room

urlpatterns = [
    path("", home.home, name="home"),
    path("next/", home.next_turn, name="next-turn"),
    path("members/", members.members, name="members"),
    path("tables/new/", new_table.new_table, name="new-table"),
    path("tables/bot/", new_table.play_bot, name="play-bot"),
    path("tables/<slug:match_id>/qr.svg", waiting_room.qr_code, name="table-qr"),
    path("tables/<slug:match_id>/join/", seating.join, name="table-join"),
    path("tables/<slug:match_id>/leave/", seating.leave, name="table-leave"),
    path("tables/<slug:match_id>/start/", seating.start, name="table-start"),
    path("tables/<slug:match_id>/add-bot/", seating.add_bot, name="table-add-bot"),
    path("tables/<slug:match_id>/remove-bot/", seating.remove_bot, name="table-remove-bot"),
    path("tables/<slug:match_id>/invite/", seating.invite, name="table-invite"),
    path("tables/<slug:match_id>/decline/", seating.decline, name="table-decline"),
]
