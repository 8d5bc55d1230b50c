from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from players.admin import AdministratorsOnly
from tournaments.brackets.models import ProxyEntry
from tournaments.core.searching import FoldedSearch


class ProxyEntryAdmin(AdministratorsOnly, FoldedSearch):
    """Who has entered whom. An organiser whose entries are often disowned stands out here."""

    list_display = ("created_at", "player", "event", "by", "status")
    list_filter = ("status",)
    list_select_related = ("player", "by", "entry__tournament")
    search_fields = ("player__folded", "player__username", "by__username", "entry__tournament__folded")

    @admin.display(description=_("Event"))
    def event(self, proxy: ProxyEntry) -> str:
        return proxy.entry.tournament.name

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
