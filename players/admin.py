"""Accounts are for administrators alone. Organisers may look players up, and see nothing private."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.forms import CheckboxInput
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import SIDES, Player, Token, User
from players.services import accounts, closing
from players.services.naming import rename
from tournaments.core.searching import FoldedSearch

admin.site.unregister(Group)  # rights come from roles and from owning an event


def _is_administrator(request: HttpRequest) -> bool:
    return request.user.is_active and request.user.is_superuser


class AdministratorsOnly:
    """Not even a granted permission opens these pages: whoever edits accounts can raise their own rights."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return _is_administrator(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_administrator(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_administrator(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_administrator(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # results point at these rows


class TokenInline(admin.TabularInline[Token, User]):
    model = Token
    fields = readonly_fields = ("name", "ending", "created_at")
    extra = max_num = 0


@admin.register(User)
class AccountAdmin(AdministratorsOnly, FoldedSearch, UserAdmin[User]):
    list_display = ("username", "player", "email", "is_organiser", "is_active", "date_joined")
    list_editable = ("is_organiser",)
    list_filter = ("is_organiser", "is_superuser", "is_active")
    list_select_related = ("player",)
    search_fields = ("username", "player__folded", "email")
    readonly_fields = ("date_joined", "last_login")
    filter_horizontal = ()
    actions = ("close",)
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "date_joined", "last_login")}),
        (gettext_lazy("Rights"), {"fields": ("is_organiser", "is_superuser", "is_active")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "email", "is_organiser")}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """Neither guests nor closed accounts have anything to manage."""
        return super().get_queryset(request).filter(is_guest=False, player__isnull=False)

    def get_inlines(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        return [TokenInline] if obj else []

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """Administrators cannot lock themselves out, so the site always keeps one."""
        own = ("is_superuser", "is_active") if obj == request.user else ()
        return (*self.readonly_fields, *own)

    @admin.action(description=gettext_lazy("Close the selected suspended accounts, for good"))
    def close(self, request: HttpRequest, users: QuerySet[User]) -> None:
        """For an owner who cannot sign in. Having to suspend first keeps one slip from erasing someone."""
        suspended = list(users.filter(is_active=False))
        for user in suspended:
            self.log_change(request, user, "Closed.")
            closing.close_account(user)
        self.message_user(
            request,
            _("Closed: %(count)s. To close an account, first untick Active.") % {"count": len(suspended)},
        )

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        tick = CheckboxInput({"aria-label": _("Organiser")})  # a cell of the list has no label of its own
        return super().get_changelist_formset(request, widgets={"is_organiser": tick}, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        accounts.save_account(obj)


@admin.register(Player)
class PlayerAdmin(AdministratorsOnly, FoldedSearch):
    list_display = ("name", "username", "kind")
    search_fields = ("folded", "username")
    ordering = ("name", "pk")
    fields = ("name", "username")
    readonly_fields = ("username",)

    @admin.display(description=gettext_lazy("Kind"))
    def kind(self, player: Player) -> str:
        return _("Bot") if player.is_bot else _("Account") if player.user_id else _("No account")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        passing = Q(username__startswith="guest-") | Q(username__startswith="closed-")
        return super().get_queryset(request).filter(merged_into=None).exclude(passing | SIDES)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        rename(obj, obj.name)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return isinstance(request.user, User) and request.user.may_organise

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # a player comes with an account, or with an entry by name
