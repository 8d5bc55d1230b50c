from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from players.models import User
from tournaments.desk.pages import festivals
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors.room import festivals_for

PAGES = (
    ("add/", festivals.NewFestivalPage, "festivals_festival_add"),
    ("<int:festival>/", festivals.FestivalDeskPage, "festival_desk"),
    ("<int:festival>/events/", festivals.FestivalEventsPage, "festival_events"),
    ("<int:festival>/room/", festivals.RoomPage, "festival_room"),
    ("<int:festival>/change/", festivals.FestivalSettingsPage, "festivals_festival_change"),
)


class FestivalAdmin(admin.ModelAdmin[Festival]):
    list_display = ["festival", "tables"]
    list_display_links = None
    ordering = ["-pk"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="festivals_festival_changelist"),
            *(path(route, guard(page.as_view()), name=name) for route, page, name in PAGES),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Festival]:
        return festivals_for(request.user)

    @admin.display(description=_("Festival"), ordering="name")
    def festival(self, festival: Festival) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:festival_desk", args=[festival.pk]), festival
        )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and request.user.may_organise

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)
