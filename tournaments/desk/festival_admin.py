from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournaments.desk.paged_admin import ListedAdmin
from tournaments.desk.pages import festivals
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors.room import festivals_for


class FestivalAdmin(ListedAdmin):
    list_display = ["festival", "tables"]
    list_display_links = None
    pages = (
        ("add/", festivals.NewFestivalPage, "festivals_festival_add"),
        ("<int:festival>/", festivals.FestivalDeskPage, "festival_desk"),
        ("<int:festival>/events/", festivals.FestivalEventsPage, "festival_events"),
        ("<int:festival>/room/", festivals.RoomPage, "festival_room"),
        ("<int:festival>/change/", festivals.FestivalSettingsPage, "festivals_festival_change"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Festival]:
        return festivals_for(request.user)

    @admin.display(description=_("Festival"), ordering="name")
    def festival(self, festival: Festival) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:festival_desk", args=[festival.pk]), festival
        )
