"""Entering a whole list: send it, check the preview, confirm."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.brackets.models import Entry
from tournaments.brackets.services.entries.seating import UndoesCalledMatches
from tournaments.core.numbers import grouped
from tournaments.core.refusals import Invalid, Refusal
from tournaments.desk.forms.roster import ReadingForm, RosterForm, Sent, as_now_asked, choices_in
from tournaments.desk.pages.base import Done, EventPage
from tournaments.desk.roster_rows import roster_rows
from tournaments.rosters import importing
from tournaments.rosters.columns import WhichColumn
from tournaments.rosters.importing import Choices


class RosterPage(EventPage):
    template = "roster"
    tab = "players"

    def context(self) -> dict[str, Any]:
        return {"form": RosterForm()}

    def do_preview(self) -> Done:
        form = RosterForm(self.request.POST, self.request.FILES)
        if form.is_valid():
            sent = form.sent()
            try:
                return self._preview(sent, {})
            except WhichColumn as question:
                return self._ask(sent, question.columns, problem=question.detail)
            except Refusal as refusal:
                for problem in refusal.fields.get("rows", [refusal.detail]):
                    form.add_error(None, problem)
        return self.show(form=form)

    def do_read_again(self) -> Done:
        return self._again(Sent.unpacked(self.request.POST.get("roster", "")))

    def do_import(self) -> Done:
        sent, choices = Sent.unpacked(self.request.POST.get("roster", "")), choices_in(self.request.POST)
        if as_now_asked(sent, self.request.POST) != sent:
            return self._again(
                sent, _("Nobody was entered yet. The list is now read as you chose: check it.")
            )
        try:
            entries = importing.apply(self.user, self.event, sent.read(choices), choices, self.undo())[1]
        except UndoesCalledMatches as refusal:
            return self.ask_to_undo(refusal)
        except Refusal as refusal:
            return self._preview(
                sent, choices, _("Nobody was entered. %(cause)s") % {"cause": refusal.detail}
            )
        waiting = sum(entry.status == Entry.Status.WAITING for entry in entries)
        if waiting:
            message = ngettext(
                "%(count)s player entered, %(waiting)s on the waiting list.",
                "%(count)s players entered, %(waiting)s on the waiting list.",
                len(entries),
            )
        else:
            message = ngettext("%(count)s player entered.", "%(count)s players entered.", len(entries))
        return self.go(
            "event_players", message % {"count": grouped(len(entries)), "waiting": grouped(waiting)}
        )

    def _again(self, shown: Sent, problem: str = "") -> HttpResponse:
        """Unticked rows stay so. If the list cannot be read the new way, the old preview says why."""
        asked = as_now_asked(shown, self.request.POST)
        unticked = {row: choice for row, choice in choices_in(self.request.POST).items() if choice[0] == "@"}
        try:
            return self._preview(asked, unticked, problem)
        except Invalid as refusal:
            try:
                return self._preview(shown, unticked, refusal.detail)
            except WhichColumn as question:
                return self._ask(shown, question.columns, problem=refusal.detail)

    def _preview(self, sent: Sent, choices: Choices, problem: str = "") -> HttpResponse:
        roster = sent.read(choices)
        listed = {line.row for line in roster.lines}
        choices = {row: choice for row, choice in choices.items() if row in listed}
        preview = importing.preview(self.user, self.event, roster, choices)
        rows = roster_rows(self.user, preview.verdicts, choices)
        return self._ask(sent, roster.columns, preview=preview, rows=rows, problem=problem)

    def _ask(self, sent: Sent, columns: tuple[str, ...], **shown: Any) -> HttpResponse:
        return self.show(packed=sent.packed(), reading=ReadingForm(sent, columns), **shown)
