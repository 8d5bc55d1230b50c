from django.urls import include, path

from tournaments.festivals.api import views

_festival = [
    path("", views.OneFestival.as_view(), name="festival"),
    path("matches/", views.Matches.as_view(), name="festival-matches"),
    path("hold-ups/", views.HoldUps.as_view(), name="festival-hold-ups"),
    path("breaks/", views.Breaks.as_view(), name="festival-breaks"),
    path("breaks/<int:id>/", views.OneBreak.as_view(), name="festival-break"),
    path("resume/", views.Resume.as_view(), name="festival-resume"),
    path("reservations/", views.Reservations.as_view(), name="festival-reservations"),
    path("reservations/<int:table>/", views.OneReservation.as_view(), name="festival-reservation"),
]

urlpatterns = [
    path("festivals/", views.Festivals.as_view(), name="festivals"),
    path("festivals/<slug:slug>/", include(_festival)),
]
