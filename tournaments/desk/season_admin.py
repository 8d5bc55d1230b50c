from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from tournaments.clubs.models import Club
from tournaments.desk.pages import seasons
from tournaments.seasons.models import Season

PAGES = (
    ("add/", seasons.NewSeasonPage, "seasons_season_add"),
    ("<int:season>/change/", seasons.SeasonPage, "seasons_season_change"),
    ("<int:season>/next/", seasons.NextSeasonPage, "season_next"),
)


class SeasonAdmin(admin.ModelAdmin[Season]):
    list_display = ["name", "club"]
    ordering = ["-pk"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="seasons_season_changelist"),
            *(path(route, guard(page.as_view()), name=name) for route, page, name in PAGES),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.directed_by(request.user).select_related("club")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return Club.objects.directed_by(request.user).exists()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)
