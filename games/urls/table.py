from django.urls import path

from games.views.table import match_page

urlpatterns = [path("matches/<str:match_id>/", match_page, name="match")]
