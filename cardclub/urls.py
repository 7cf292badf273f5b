from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from cardclub import views
from cardclub.web.script_catalogue import script_catalogue
from games.api import api, no_route

urlpatterns = [
    path("healthz", views.playable, name="healthz"),
    path("healthz/full", views.well, name="healthz-full"),
    path("admin/status/", admin.site.admin_view(views.status), name="status"),
    # The admin's own form has no limit on guesses, and tells the member nothing.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("api/v1/", no_route),  # ninja's own answer here is a page, not a refusal.
    path("api/v1/", api.urls),
    re_path("^api/", no_route),
    path("", include("games.pages.urls")),
    path("", include("accounts.urls")),
    path("jsi18n/", script_catalogue, name="javascript-catalog"),
    path("admin/", admin.site.urls),
]

handler500 = "cardclub.web.errors.server_error"
