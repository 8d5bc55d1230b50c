from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournaments.analysis.models import Analysis
from tournaments.analysis.services.analysing import analyse_again
from tournaments.analysis.totals import Totals


@admin.register(Analysis)
class AnalysisAdmin(admin.ModelAdmin[Analysis]):
    """For whoever runs the site: which analyses failed, and why."""

    list_display = fields = ("match", "status", "prs", "attempts", "error")
    list_filter = ("status",)
    list_select_related = ("match__player0", "match__player1")
    ordering = ("-pk",)
    actions = ("again",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Analysis]:
        return super().get_queryset(request).defer("report", "summary")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Analysis | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Analysis | None = None) -> bool:
        return False

    def has_redo_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("analysis.change_analysis")

    @admin.display(description=_("PR"))
    def prs(self, analysis: Analysis) -> str:
        seats = Totals(analysis.loss0, analysis.decisions0), Totals(analysis.loss1, analysis.decisions1)
        return " / ".join("–" if seat.pr is None else f"{seat.pr:.1f}" for seat in seats)

    @admin.action(description=_("Analyse again"), permissions=["redo"])
    def again(self, request: HttpRequest, queryset: QuerySet[Analysis]) -> None:
        match_ids = list(queryset.values_list("pk", flat=True))
        for match_id in match_ids:
            analyse_again(match_id)
        self.message_user(request, _("Queued for analysis: %(count)d.") % {"count": len(match_ids)})
