"""Entering a whole list: send it, check the preview, confirm."""

from typing import Any

from django.http import HttpResponse
from django.template.defaultfilters import pluralize

from tournaments.brackets.models import Entry
from tournaments.core.refusals import Refusal
from tournaments.desk.forms.roster import RosterForm, pack, unpack
from tournaments.desk.pages.base import Done, EventPage
from tournaments.desk.roster_rows import roster_rows
from tournaments.rosters import importing
from tournaments.rosters.reading import Roster


class RosterPage(EventPage):
    template = "roster"
    tab = "players"

    def context(self) -> dict[str, Any]:
        return {"form": RosterForm()}

    def do_preview(self) -> Done:
        form = RosterForm(self.request.POST, self.request.FILES)
        if form.is_valid():
            try:
                return self._preview(form.roster(), {})
            except Refusal as refusal:
                for problem in refusal.fields.get("rows", [refusal.detail]):
                    form.add_error(None, problem)
        return self.show(form=form)

    def do_import(self) -> Done:
        roster, choices = unpack(self.request.POST)
        try:
            _, entries = importing.apply(self.user, self.event, roster, choices)
        except Refusal as refusal:
            return self._preview(roster, choices, f"Nobody was entered. {refusal.detail}")
        waiting = sum(entry.status == Entry.Status.WAITING for entry in entries)
        message = f"{len(entries):,} player{pluralize(len(entries))} entered"
        return self.go(
            "event_players", f"{message}, {waiting:,} on the waiting list." if waiting else f"{message}."
        )

    def _preview(self, roster: Roster, choices: dict[int, str], problem: str = "") -> HttpResponse:
        preview = importing.preview(self.user, self.event, roster, choices)
        rows = roster_rows(preview.verdicts, choices)
        return self.show(preview=preview, rows=rows, packed=pack(roster), problem=problem)
