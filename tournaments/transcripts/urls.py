from django.urls import path

from tournaments.transcripts import views

app_name = "transcripts"
urlpatterns = [path("position/", views.position, name="position")]
