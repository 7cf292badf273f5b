from django.urls import path
from django.views.generic import RedirectView

from games.rules import GAMES
from games.views import history, leaderboard, profile, review

urlpatterns = [
    path("history/", history.history, name="history"),
    path("members/<str:name>/", profile.profile, name="profile"),
    path("leaderboards/", RedirectView.as_view(url=f"{next(iter(GAMES))}/")),
    path("leaderboards/<slug:game>/", leaderboard.leaderboard, name="leaderboard"),
    path("matches/<slug:match_id>/review/", review.review, name="review"),
    path("matches/<slug:match_id>/record.json", review.record, name="record"),
    path("matches/<slug:match_id>/shuffle-check.json", review.shuffle_check, name="shuffle-check"),
]
