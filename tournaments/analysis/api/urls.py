from django.urls import path

from tournaments.analysis.api import views

urlpatterns = [
    path("matches/<int:id>/analysis/", views.MatchAnalysis.as_view(), name="match-analysis"),
    path("matches/<int:id>/hint/", views.Hint.as_view(), name="match-hint"),
    path("best-plays/", views.BestPlays.as_view(), name="best-plays"),
]
