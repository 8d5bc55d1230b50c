from django.urls import path

from tournaments.ratings.api import views

urlpatterns = [
    path("ratings/", views.RatingList.as_view()),
    path("players/<str:username>/", views.Profile.as_view()),
    path("players/<str:username>/ratings/", views.RatingHistory.as_view()),
    path("players/<str:username>/clubs/", views.PlayersClubs.as_view()),
    path("players/<str:username>/opponents/", views.Opponents.as_view()),
    path("clubs/<slug:slug>/ratings/", views.ClubRatings.as_view()),
]
