from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from tournaments.brackets.models import Ban
from tournaments.clubs.models import Club
from tournaments.desk.pages.admission import BansPage


class BanAdmin(admin.ModelAdmin[Ban]):
    """One page takes the place of all Django's."""

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(BansPage.as_view()), name="brackets_ban_changelist")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser or Club.objects.directed_by(request.user).exists()

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)
