from django.urls import path

from tournaments.matches.views import board, lobby

app_name = "matches"

urlpatterns = [
    path("play/", lobby.play_now, name="play"),
    path("me/matches/", lobby.my_matches, name="mine"),
    path("matches/<int:id>/", board.match_page, name="match"),
]
