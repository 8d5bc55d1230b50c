from django.urls import path

from tournaments.forecasts.api import views

urlpatterns = [
    path("tournaments/<slug:slug>/odds/", views.Odds.as_view(), name="odds"),
    path("tournaments/<slug:slug>/odds/history/", views.OddsHistory.as_view(), name="odds-history"),
    path("tournaments/<slug:slug>/finish/", views.Finish.as_view(), name="finish"),
    path("forecasts/finish/", views.PlannedFinish.as_view(), name="planned-finish"),
]
