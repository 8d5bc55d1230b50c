from django.urls import path

from tournaments.ratings.api import views

urlpatterns = [
    path("ratings/", views.RatingList.as_view()),
    path("players/<str:username>/", views.Profile.as_view()),
    path("players/<str:username>/ratings/", views.RatingHistory.as_view()),
]
