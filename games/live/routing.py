from django.urls import path, re_path

from games.live.consumers import LobbySocket, MatchSocket, NoSuchSocket
from games.live.tournaments import TournamentSocket

routes = [
    path("ws/tournaments/<tournament_id>/", TournamentSocket.as_asgi()),
    path("ws/matches/<match_id>/", MatchSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
