from django.urls import path

from tournaments.seasons.api import views

urlpatterns = [
    path("seasons/", views.Seasons.as_view(), name="seasons"),
    path("seasons/<slug:slug>/", views.OneSeason.as_view(), name="season"),
    path("seasons/<slug:slug>/standings/", views.Standings.as_view(), name="season-standings"),
    path("seasons/<slug:slug>/next/", views.Next.as_view(), name="season-next"),
    path("seasons/<slug:slug>/move/", views.Move.as_view(), name="season-move"),
    path("points-schemes/", views.Schemes.as_view(), name="points-schemes"),
]
