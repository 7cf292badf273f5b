from django.urls import path

from games.views import rules

urlpatterns = [
    path("rules/", rules.index, name="rules-index"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
]
