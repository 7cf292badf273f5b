from django.urls import path

from accounts.notices import chat_views, views, web_app

urlpatterns = [
    path("settings/notices/", views.notice_settings, name="notice-settings"),
    path("notices/chat/test/", chat_views.test, name="chat-test"),
    path("notices/chat/off/", chat_views.disconnect, name="chat-off"),
    path("notices/progress/<slug:channel>/", views.notice_progress, name="notice-progress"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker, name="service-worker"),
]
