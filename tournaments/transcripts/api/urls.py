from django.urls import path

from tournaments.transcripts.api import views

urlpatterns = [
    path("matches/<int:id>/export.mat", views.MatExport.as_view(), name="match-export-mat"),
    path("matches/<int:id>/export.sgf", views.SgfExport.as_view(), name="match-export-sgf"),
    path("matches/<int:id>/export.json", views.JsonExport.as_view(), name="match-export-json"),
    path("matches/<int:id>/ids/", views.MatchIds.as_view(), name="match-ids"),
    path("matches/<int:id>/transcript/", views.ImportReport.as_view(), name="match-transcript"),
]
