from django.urls import path

from tournaments.ratings import views

app_name = "ratings"
urlpatterns = [
    path("ratings/", views.rating_list, name="list"),
    path("players/<str:username>/", views.player_page, name="player"),
    path("players/<str:username>/ratings/", views.history_page, name="history"),
    path("players/<str:username>/opponents/", views.opponents_page, name="opponents"),
    path("clubs/<slug:slug>/ratings/", views.club_list, name="club_list"),
]
