from django.urls import path

from tournaments.analysis.api import learning, views

urlpatterns = [
    path("matches/<int:id>/analysis/", views.MatchAnalysis.as_view(), name="match-analysis"),
    path("matches/<int:id>/hint/", views.Hint.as_view(), name="match-hint"),
    path("best-plays/", views.BestPlays.as_view(), name="best-plays"),
    path("me/performance/", learning.Performance.as_view(), name="my-performance"),
    path("me/blunders/", learning.Blunders.as_view(), name="my-blunders"),
    path("me/blunders/<int:id>/<int:seq>/", learning.Drill.as_view(), name="my-blunder"),
]
