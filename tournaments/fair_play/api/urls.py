from django.urls import path

from tournaments.fair_play.api import views

urlpatterns = [path("tournaments/<slug:slug>/fair-play/", views.FairPlay.as_view(), name="fair-play")]
