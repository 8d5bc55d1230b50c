from django.urls import path

from tournaments.matches.api import views

urlpatterns = [
    path("matches/<int:id>/actions/", views.Actions.as_view(), name="match-actions"),
    path("matches/<int:id>/", views.OneMatch.as_view(), name="match"),
    path("matches/<int:id>/steps/", views.Steps.as_view(), name="match-steps"),
    path("matches/<int:id>/events/", views.Events.as_view(), name="match-events"),
    path("matches/<int:id>/replay/", views.Replay.as_view(), name="match-replay"),
    path("matches/<int:id>/dice/", views.Dice.as_view(), name="match-dice"),
    path("matches/<int:id>/ready/", views.Readiness.as_view(), name="match-ready"),
    path("matches/<int:id>/join/", views.Join.as_view(), name="match-join"),
    path("matches/<int:id>/rematch/", views.Rematch.as_view(), name="match-rematch"),
    path("matches/", views.Challenges.as_view(), name="matches"),
    path("me/matches/", views.MyMatches.as_view(), name="my-matches"),
    path("presets/", views.Presets.as_view(), name="presets"),
    path("plays/", views.Plays.as_view(), name="plays"),
]
