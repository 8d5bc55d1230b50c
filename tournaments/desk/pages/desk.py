"""The page that a director keeps open."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.brackets.models import Pairing, Report, Tournament
from tournaments.brackets.selectors import overview, specs
from tournaments.brackets.selectors.desk import desk
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.standings import standings
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.lifecycle import running
from tournaments.brackets.services.results import recording, reports
from tournaments.brackets.services.scheduling import clocks, venue
from tournaments.core.folding import fold
from tournaments.core.refusals import Refusal
from tournaments.desk.cards import cards_of
from tournaments.desk.forms.actions import QuickResultForm, ReasonForm, RowForm
from tournaments.desk.pages.base import Done, EventPage

CARDS_A_SECTION = 48
RESULTS_SHOWN = 5
PLACES_SHOWN = 4
FREE_TABLES_SHOWN = 12
_SECTIONS = {
    "overdue": gettext_lazy("Overdue"),
    "ready": gettext_lazy("Ready"),
    "playing": gettext_lazy("Playing"),
}


class DeskPage(EventPage):
    template = "desk"
    tab = "desk"
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        if self.event.status == Tournament.Status.OPEN:
            return self._before_the_start()
        now = desk(self.event)
        late = {pairing.pk for pairing in now.overdue}
        sections = {
            "overdue": now.overdue,
            "ready": [pairing for pairing in now.ready if pairing.pk not in late],
            "playing": [pairing for pairing in now.playing if pairing.pk not in late],
        }
        in_play = now.ready + now.playing
        over = self.event.status == Tournament.Status.FINISHED
        return {
            "desk": now,
            "sections": [self._section(name, rows) for name, rows in sections.items() if rows],
            "in_play": len(in_play),
            "can_pause": any(each.match and not each.match.paused for each in in_play),
            "awaited": {each.pk for each in now.holding_up} if len(now.holding_up) < len(in_play) else (),
            "decided": self.event.pairings.filter(status=Pairing.Status.FINISHED).count(),
            "free_tables": self._free_tables(in_play),
            "latest": overview.latest_results(self.event)[:RESULTS_SHOWN],
            "podium": [line for line in standings(self.event) if not line.standing.disqualified][
                :PLACES_SHOWN
            ]
            if over
            else [],
        }

    def _before_the_start(self) -> dict[str, Any]:
        field = overview.head_count(self.event)
        context = {
            "desk": desk(self.event),
            "field": field,
            "stages": self.event.stages.all(),
            "offline": overview.without_accounts(self.event),
        }
        try:
            return context | {"forecast": specs.forecast(self.event, field.drawn)}
        except Refusal as refusal:
            return context | {"forecast_problem": refusal.detail}

    def _section(self, name: str, pairings: Sequence[Pairing]) -> dict[str, Any]:
        found = [pairing for pairing in pairings if self._is_sought(pairing)]
        found.sort(key=lambda pairing: (pairing.table is None, pairing.table or 0))
        shown = found[:CARDS_A_SECTION]
        return {
            "name": name,
            "title": _SECTIONS[name],
            "count": len(found),
            "cards": cards_of(shown),
            "more": len(found) - len(shown),
        }

    def _is_sought(self, pairing: Pairing) -> bool:
        if not self.search or self.search == str(pairing.table):
            return True
        return not self.search.isdigit() and any(
            fold(self.search) in fold(entry.label) for entry in pairing.entries
        )

    def _free_tables(self, in_play: Sequence[Pairing]) -> list[int]:
        taken = {pairing.table for pairing in in_play}
        return [table for table in range(1, (self.event.tables or 0) + 1) if table not in taken][
            :FREE_TABLES_SHOWN
        ]

    def _pairing(self) -> Pairing:
        return self.pairing_with(self.read(RowForm)["row"])

    def _report(self) -> Report:
        return get_object_or_404(Report, pk=self.read(RowForm)["row"], pairing__tournament=self.event)

    def do_result(self) -> Done:
        tapped = self.read(QuickResultForm)
        [card] = cards_of([self._pairing()])
        recording.enter(
            self.user, card.pairing, tapped["winner"], card.score(tapped["winner"], tapped["conceded"])
        )
        winner, loser = sorted(card.pairing.entries, key=lambda entry: entry.pk != tapped["winner"])
        return _("%(winner)s beat %(loser)s.") % {"winner": winner, "loser": loser}

    def do_begin(self) -> Done:
        pairing = self._pairing()
        venue.begin(self.user, pairing)
        return _("%(first)s and %(second)s are playing.") % {
            "first": pairing.entry0,
            "second": pairing.entry1,
        }

    def do_confirm(self) -> Done:
        reports.confirm(self.user, self._report())
        return _("The result is confirmed.")

    def do_reject(self) -> Done:
        reports.reject(self.user, self._report())
        return _("The report is rejected.")

    def do_retry_bot(self) -> Done:
        clocks.retry_bot(self.user, self._pairing())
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
