from django.urls import path

from players.api import views

urlpatterns = [
    path("players/", views.Players.as_view()),
    path("tokens/", views.Tokens.as_view()),
    path("guests/", views.Guests.as_view()),
    path("me/", views.Me.as_view()),
    path("me/password/", views.MyPassword.as_view()),
    path("me/tokens/", views.MyTokens.as_view()),
    path("me/tokens/<int:id>/", views.MyToken.as_view()),
    path("me/export/", views.MyData.as_view()),
    path("me/close/", views.Closing.as_view()),
]
