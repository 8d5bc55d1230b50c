from django.urls import path

from tournaments.analysis import views

app_name = "analysis"
urlpatterns = [
    path("me/learning/", views.progress, name="learning"),
    path("me/learning/<int:id>/<int:seq>/", views.drill, name="drill"),
]
