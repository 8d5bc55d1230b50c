"""Admins whose own pages take the place of Django's, so that none edits a raw row."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from players.models import User
from tournaments.desk.pages.base import Page


class PagedAdmin(admin.ModelAdmin[Any]):
    """For organisers, unless `has_module_permission` says otherwise."""

    #: Each page's route, class and URL name.
    pages: ClassVar[Sequence[tuple[str, type[Page], str]]]

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [path(route, guard(page.as_view()), name=name) for route, page, name in self.pages]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and request.user.may_organise

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)


class ListedAdmin(PagedAdmin):
    """Keeps Django's list, newest first, with its links to add and to change."""

    ordering = ["-pk"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)
