from django.urls import path

from tournaments.notifications.views import installing, notices, pairing, preferences

app_name = "notifications"
urlpatterns = [
    path("me/notices/", notices.Notices.as_view(), name="notices"),
    path("me/notices/<int:pk>/", notices.Follow.as_view(), name="follow"),
    path("me/pairings/<int:pk>/", pairing.PairingPage.as_view(), name="pairing"),
    path("account/notices/", preferences.PreferencesPage.as_view(), name="preferences"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
]
