from django.urls import include, path, re_path

from cardclub import views
from cardclub.staff.status import status
from cardclub.web import carrying
from cardclub.web.script_catalogue import script_catalogue
from games import api
from games.serving.api import no_route

urlpatterns = [
    path("healthz", views.playable, name="healthz"),
    path("healthz/full", views.well, name="healthz-full"),
    path("admin/status/", status, name="status"),
    path("accounts/move/", carrying.start, name="move-start"),
    path("accounts/move/leave/", carrying.leave, name="move-leave"),
    path("accounts/move/arrive/", carrying.arrive, name="move-arrive"),
    path("api/v1/", no_route),  # ninja's own answer here is a page, not a refusal.
    path("api/v1/", api.urls),
    re_path("^api/", no_route),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("jsi18n/", script_catalogue, name="javascript-catalog"),
    path("admin/", include("cardclub.staff.urls")),
]

handler500 = "cardclub.web.errors.server_error"
