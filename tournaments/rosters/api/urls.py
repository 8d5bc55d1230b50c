from django.urls import path

from tournaments.rosters.api import views

urlpatterns = [
    path("tournaments/<slug:slug>/roster/", views.ImportRoster.as_view(), name="tournament-roster"),
    path(
        "tournaments/<slug:slug>/roster/preview/",
        views.PreviewRoster.as_view(),
        name="tournament-roster-preview",
    ),
]
