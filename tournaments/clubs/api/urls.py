from django.urls import path

from tournaments.clubs.api import clubs, organisers, records

urlpatterns = [
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<slug:slug>/", clubs.OneClub.as_view()),
    path("clubs/<slug:slug>/directors/", clubs.Directors.as_view()),
    path("clubs/<slug:slug>/directors/<str:username>/", clubs.OneDirector.as_view()),
    path("clubs/<slug:slug>/members/", clubs.Members.as_view()),
    path("clubs/<slug:slug>/members/<str:username>/", clubs.OneMember.as_view()),
    path("players/<str:username>/merge/", records.MakeMerge.as_view()),
    path("players/<str:username>/merge/preview/", records.PreviewMerge.as_view()),
    path("players/<str:username>/tell-apart/", records.TellApart.as_view()),
    path("players/<str:username>/claim/", records.MakeClaim.as_view()),
    path("players/<str:username>/claim-link/", records.ClaimLink.as_view()),
    path("merges/", records.Merges.as_view()),
    path("merges/<int:id>/undo/", records.UndoMerge.as_view()),
    path("duplicates/", records.Duplicates.as_view()),
    path("claims/", records.Claims.as_view()),
    path("claims/<int:id>/approve/", records.ApproveClaim.as_view()),
    path("claims/<int:id>/decline/", records.DeclineClaim.as_view()),
    path("claim-links/<slug:code>/", records.FollowClaimLink.as_view()),
    path("organiser-requests/", organisers.Requests.as_view()),
    path("organiser-requests/<int:id>/approve/", organisers.Approve.as_view()),
    path("organiser-requests/<int:id>/decline/", organisers.Decline.as_view()),
]
