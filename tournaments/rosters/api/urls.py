from django.urls import path

from tournaments.rosters.api import history, views

urlpatterns = [
    path("tournaments/<slug:slug>/roster/", views.ImportRoster.as_view(), name="tournament-roster"),
    path(
        "tournaments/<slug:slug>/roster/preview/",
        views.PreviewRoster.as_view(),
        name="tournament-roster-preview",
    ),
    path("clubs/<slug:slug>/results/", history.PastResults.as_view()),
    path("clubs/<slug:slug>/results/preview/", history.PreviewHistory.as_view()),
    path("clubs/<slug:slug>/results/<int:id>/", history.OnePastResult.as_view()),
    path("clubs/<slug:slug>/results.csv", history.ExportHistory.as_view()),
    path("clubs/<slug:slug>/imports/", history.Imports.as_view()),
    path("clubs/<slug:slug>/imports/<int:id>/", history.OneImport.as_view()),
]
