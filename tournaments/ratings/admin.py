from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.admin import AdministratorsOnly
from tournaments.core.searching import FoldedSearch
from tournaments.ratings.models import Result
from tournaments.ratings.services import retract


@admin.register(Result)
class ResultAdmin(AdministratorsOnly, FoldedSearch):
    """The ledger. An event's result is corrected at its desk; a casual one can be struck out here."""

    list_display = ("at", "winner", "loser", "length", "credit", "label", "withdrawn_at")
    list_select_related = ("winner", "loser")
    search_fields = ("winner__username", "winner__folded", "loser__username", "loser__folded")
    ordering = ("-at", "-place")
    show_full_result_count = False
    actions = ("strike_out",)

    @admin.action(description=gettext_lazy("Stop rating the selected casual matches"))
    def strike_out(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        casual = list(results.filter(withdrawn_at=None, key__startswith="match:"))
        for result in casual:
            retract(result.key)
            self.log_change(request, result, "Struck out.")
        self.message_user(
            request,
            _("Struck out: %(count)s. An event's results are corrected at its desk.")
            % {"count": len(casual)},
        )

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
