from django.urls import path

from tournaments.uploads.api import views

urlpatterns = [
    path("tournaments/<slug:slug>/uploads/", views.Uploads.as_view(), name="uploads"),
    path("tournaments/<slug:slug>/uploads/progress/", views.Progress.as_view(), name="upload-progress"),
    path("uploads/<int:id>/", views.OneUpload.as_view(), name="upload"),
    path("uploads/<int:id>/attach/", views.Attach.as_view(), name="upload-attach"),
]
