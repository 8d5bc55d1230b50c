from tournaments.desk.paged_admin import PagedAdmin
from tournaments.desk.pages import clubs, history, people


class ClubAdmin(PagedAdmin):
    pages = (
        ("", clubs.ClubsPage, "clubs_club_changelist"),
        ("requests/", clubs.RequestsPage, "organiser_requests"),
        ("<int:club>/", clubs.ClubDeskPage, "club_desk"),
        ("<int:club>/change/", clubs.ClubSettingsPage, "clubs_club_change"),
        ("<int:club>/members/", clubs.MembersPage, "club_members"),
        ("<int:club>/members/<int:player>/", clubs.MemberPage, "club_member"),
        ("<int:club>/history/", history.HistoryPage, "club_history"),
        ("<int:club>/history/<int:upload>/", history.UploadPage, "club_upload"),
    )


class PeopleAdmin(PagedAdmin):
    pages = (
        ("", people.PeoplePage, "clubs_custody_changelist"),
        ("<int:player>/", people.PersonPage, "person"),
        ("<int:player>/merge/<int:into>/", people.MergePage, "merge"),
    )
