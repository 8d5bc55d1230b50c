"""Entering a whole list: send it, check the preview, confirm."""

from typing import Any

from django.http import HttpResponse
from django.template.defaultfilters import pluralize

from players.refusals import Refusal
from tournaments.brackets.admin.forms.roster import RosterForm, pack, unpack
from tournaments.brackets.admin.pages.base import Done, EventPage
from tournaments.brackets.models import Entry
from tournaments.brackets.roster import importing
from tournaments.brackets.roster.matching import AS_NEW, LEAVE_OUT, Status
from tournaments.brackets.roster.reading import Roster

#: Django reads at most 1,000 fields of a form. The rows that most need a choice come first.
MAX_CHOICES = 900
_URGENCY = [Status.UNCLEAR, Status.DUPLICATE]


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
        verdicts = sorted(
            preview.verdicts, key=lambda each: (each.status not in _URGENCY, each.line.row not in choices)
        )
        return self.show(
            preview=preview,
            rows=[
                (verdict, choices.get(verdict.line.row, ""), place < MAX_CHOICES)
                for place, verdict in enumerate(verdicts)
            ],
            packed=pack(roster),
            problem=problem,
            as_new=AS_NEW,
            leave_out=LEAVE_OUT,
        )
