from django.urls import path

from tournaments.public.views import claims, clubs

urlpatterns = [
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/<slug:slug>/", clubs.club, name="club"),
    path("clubs/<slug:slug>/winners/", clubs.winners, name="club_winners"),
    path("clubs/<slug:slug>/members/", clubs.members, name="club_members"),
    path("players/<str:username>/claim/", claims.MakeClaim.as_view(), name="claim"),
    path("claim/<slug:secret>/", claims.ClaimLink.as_view(), name="claim_link"),
    path("account/clubs/", claims.OwnClubs.as_view(), name="own_clubs"),
    path("account/clubs/<slug:slug>/leave/", claims.Leave.as_view(), name="leave_club"),
    path("account/merges/<int:pk>/undo/", claims.GiveBack.as_view(), name="give_back"),
]
