from django.urls import include, path

from accounts.views import language

urlpatterns = [
    path("language/", language.set_language, name="set_language"),
    path("accounts/", include("allauth.urls")),
]
