"""The page that a director keeps open."""

from typing import Any

from django.db.models import Count, F, Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.brackets.models import Board, Pairing, Report, Sides, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors import overview, specs
from tournaments.brackets.selectors.desk import desk
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.people import is_sought
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.standings import Line, current_standings
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.lifecycle import running
from tournaments.brackets.services.results import reports
from tournaments.brackets.services.scheduling import clocks
from tournaments.core.refusals import Refusal
from tournaments.desk.cards import cards_of
from tournaments.desk.forms.actions import ReasonForm, RowForm
from tournaments.desk.pages.base import Done, EventPage
from tournaments.desk.pages.taps import TapsCards

CARDS_A_SECTION = 48
RESULTS_SHOWN = 5
PLACES_SHOWN = 4
FREE_TABLES_SHOWN = 12
NAMED_AS_HOLDING_UP = 3
_SECTIONS = {
    "overdue": gettext_lazy("Overdue"),
    "ready": gettext_lazy("Ready"),
    "playing": gettext_lazy("Playing"),
}


class DeskPage(EventPage, TapsCards):
    template = "desk"
    tab = "desk"
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        if self.event.status == Tournament.Status.OPEN:
            return self._before_the_start()
        now = desk(self.event)
        late = now.is_overdue
        sections = {"overdue": late, "ready": now.is_ready & ~late, "playing": now.is_playing & ~late}
        counts = now.in_play.aggregate(
            open=Count("pk"),
            playing=Count("pk", filter=now.is_playing),
            overdue=Count("pk", filter=late),
            holding_up=Count("pk", filter=now.is_holding_up),
            pausable=Count("pk", filter=Q(match__paused=False)),
        )
        counts["ready"] = counts["open"] - counts["playing"]
        sought = now.in_play.filter(is_sought(self.search))
        shown = [self._section(name, sought.filter(each)) for name, each in sections.items() if counts[name]]
        holding_up = now.in_play.filter(now.is_holding_up)
        on_page = [card.pairing.pk for section in shown for card in section["cards"]]
        marks_awaited = 0 < counts["holding_up"] < counts["open"]
        return {
            "desk": now,
            "counts": counts,
            "sections": [section for section in shown if section["count"] or self.search],
            "holding_up": holding_up if counts["holding_up"] <= NAMED_AS_HOLDING_UP else [],
            "marks_awaited": marks_awaited,
            "awaited": set(holding_up.filter(pk__in=on_page).values_list("pk", flat=True))
            if marks_awaited
            else (),
            "decided": self.event.pairings.filter(status=Pairing.Status.FINISHED).count(),
            "free_tables": self._free_tables(),
            "latest": overview.latest_results(self.event)[:RESULTS_SHOWN],
            "podium": self._podium() if self.event.status == Tournament.Status.FINISHED else [],
        }

    def _podium(self) -> list[Line]:
        return [line for line in current_standings(self.event) if not line.standing.disqualified][
            :PLACES_SHOWN
        ]

    def _before_the_start(self) -> dict[str, Any]:
        field = overview.head_count(self.event)
        context = {
            "desk": desk(self.event),
            "field": field,
            "stages": self.event.stages.all(),
            "offline": overview.without_accounts(self.event),
        }
        try:
            forecast = specs.forecast(self.event, field.drawn)
            specs.check_size(forecast)
            return context | {"forecast": forecast}
        except Refusal as refusal:
            return context | {"forecast_problem": refusal.detail}

    def _section(self, name: str, found: PairingQuerySet) -> dict[str, Any]:
        """The rows are chosen first, so that only those shown are joined to their players."""
        by_table = (F("table").asc(nulls_last=True), "stage_id", "position")
        ids = list(found.order_by(*by_table).values_list("pk", flat=True)[:CARDS_A_SECTION])
        count = len(ids) if len(ids) < CARDS_A_SECTION else found.count()
        cards = cards_of(list(joined().filter(pk__in=ids).order_by(*by_table)))
        return {
            "name": name,
            "title": _SECTIONS[name],
            "count": count,
            "cards": cards,
            "more": count - len(ids),
        }

    def _free_tables(self) -> list[int]:
        if self.event.tables is None or self.event.festival_id:  # the festival's desk has the room's
            return []
        seated = (
            self.event.pairings.open()
            if self.event.sides != Sides.TEAM
            else Board.objects.undecided().filter(pairing__tournament=self.event)
        )
        taken = set(seated.exclude(table=None).order_by().values_list("table", flat=True))
        return [table for table in range(1, self.event.tables + 1) if table not in taken][:FREE_TABLES_SHOWN]

    def tapped_pairing(self) -> Pairing:
        return self.pairing_with(self.read(RowForm)["row"])

    def _report(self) -> Report:
        return get_object_or_404(Report, pk=self.read(RowForm)["row"], pairing__tournament=self.event)

    def do_confirm(self) -> Done:
        reports.confirm(self.user, self._report())
        return _("The result is confirmed.")

    def do_reject(self) -> Done:
        reports.reject(self.user, self._report())
        return _("The report is rejected.")

    def do_retry_bot(self) -> Done:
        clocks.retry_bot(self.user, self.tapped_pairing())
        return _("The bot is trying again.")

    def do_dismiss(self) -> Done:
        running.dismiss_note(self.user, get_object_or_404(self.event.notes, pk=self.read(RowForm)["row"]))
        return _("The note is dismissed.")

    def do_start(self) -> Done:
        running.start(self.user, self.event)
        return _("The event has started.")

    def do_publish(self) -> Done:
        drafting.publish(self.user, self.event)
        return _("The draw is published.")

    def do_pause_all(self) -> Done:
        clocks.pause_all(self.user, self.event)
        return _("Every online match is paused.")

    def do_resume_all(self) -> Done:
        clocks.resume_all(self.user, self.event)
        return _("Play goes on.")

    def do_close(self) -> Done:
        running.close(self.user, self.event, self.read(ReasonForm)["reason"])
        return _("The event is closed.")
