from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("jsi18n/", JavaScriptCatalog.as_view(packages=["cardclub"]), name="javascript-catalog"),
    path("admin/", admin.site.urls),
]
