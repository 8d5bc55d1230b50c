from django.db.models import QuerySet
from django.http import HttpRequest

from tournaments.clubs.models import Club
from tournaments.desk.paged_admin import ListedAdmin
from tournaments.desk.pages import seasons
from tournaments.seasons.models import Season


class SeasonAdmin(ListedAdmin):
    list_display = ["name", "club"]
    pages = (
        ("add/", seasons.NewSeasonPage, "seasons_season_add"),
        ("<int:season>/change/", seasons.SeasonPage, "seasons_season_change"),
        ("<int:season>/next/", seasons.NextSeasonPage, "season_next"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.directed_by(request.user).select_related("club")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return Club.objects.directed_by(request.user).exists()
