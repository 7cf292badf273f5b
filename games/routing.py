from django.urls import path, re_path

from games.live.consumers import MatchSocket, NoSuchSocket
from games.lobby.sockets import LobbySocket
from games.screen.sockets import ScreenSocket
from games.tournaments.sockets import TournamentSocket

routes = [
    path("ws/tournaments/<tournament_id>/", TournamentSocket.as_asgi()),
    path("ws/matches/<match_id>/", MatchSocket.as_asgi()),
    path("ws/screen/<match_id>/", ScreenSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
