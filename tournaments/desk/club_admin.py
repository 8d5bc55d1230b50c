from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from players.models import User
from tournaments.desk.pages import clubs, history, people
from tournaments.desk.pages.base import Page


class OrganisersAdmin(admin.ModelAdmin[Any]):
    """Its pages take the place of all Django's own, so none edits a raw row."""

    pages: ClassVar[Sequence[tuple[str, type[Page], str]]]

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [path(route, guard(page.as_view()), name=name) for route, page, name in self.pages]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and request.user.may_organise

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)


class ClubAdmin(OrganisersAdmin):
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


class PeopleAdmin(OrganisersAdmin):
    pages = (
        ("", people.PeoplePage, "clubs_custody_changelist"),
        ("<int:player>/", people.PersonPage, "person"),
        ("<int:player>/merge/<int:into>/", people.MergePage, "merge"),
    )
