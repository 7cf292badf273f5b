from django.urls import path, re_path

from games.live.consumers import LobbySocket, MatchSocket, NoSuchSocket

routes = [
    path("ws/matches/<match_id>/", MatchSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
