"""Every match and its log, read-only, for whoever runs the site. Organisers use their event's desk."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from tournaments.matches import presenting, selectors
from tournaments.matches.models import Match


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    list_display = ["id", "__str__", "kind", "event", "status", "points", "changed_at"]
    list_filter = ["status", "kind"]
    list_select_related = ["player0", "player1"]
    show_full_result_count = False
    actions = None
    # Listed one by one, so that the dice's secret can never be among them.
    fields = ["kind", "event", "round", "status", "points", "ending", "deadline", "bot_error", "log"]

    @admin.display(description=_("Score"))
    def points(self, match: Match) -> str:
        return f"{match.score0}–{match.score1}"

    @admin.display(description=_("Log"))
    def log(self, match: Match) -> str:
        events = map(presenting.event, selectors.log(match.pk))
        cells = (
            (e["seq"], e["at"], e.get("seat", ""), e["type"], e.get("play") or e.get("dice", ""))
            for e in events
        )
        return format_html(
            '<table translate="no">{}</table>',
            format_html_join("", "<tr>" + "<td>{}</td>" * 5 + "</tr>", cells),
        )

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would otherwise filter on any column, and so spell out a secret digit by digit."""
        return lookup in ("status__exact", "kind__exact")

    def has_view_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
