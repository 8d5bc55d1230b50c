"""A draw before anyone else sees it."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry, Stage
from tournaments.brackets.selectors.overview import first_drafts
from tournaments.brackets.selectors.standings import standings
from tournaments.brackets.services.draws import drafting
from tournaments.core.refusals import Invalid
from tournaments.desk.forms.actions import RedrawForm, TickedForm
from tournaments.desk.pages.base import Done, EventPage


class DrawPage(EventPage):
    template = "draw"
    tab = "desk"

    def context(self) -> dict[str, Any]:
        drafts = first_drafts(self.event)
        records = {line.entry.pk: line.standing for line in standings(self.event)} if drafts else {}
        return {
            "drafts": [(each, [(entry, records.get(entry.pk)) for entry in each.entries]) for each in drafts],
            "can_redraw": self.event.stages.filter(number=1, status=Stage.Status.DRAFT).exists(),
        }

    def do_swap(self) -> Done:
        first, second = self._ticked()
        names = {"first": first, "second": second}
        if (warnings := drafting.swap_warnings(self.user, first, second)) and not self._is_confirmed():
            question = _("Swap %(first)s and %(second)s all the same?") % names
            return self.ask(question, warnings, _("Swap seats"), confirmed=["yes"])
        drafting.swap(self.user, first, second)
        return _("%(first)s and %(second)s have swapped seats.") % names

    def do_redraw(self) -> Done:
        drafting.redraw(self.user, self.event, self.read(RedrawForm)["seed"])
        return _("The draw is being made again.")

    def do_publish(self) -> Done:
        """Ticks are a swap that the director meant, so they are never dropped."""
        pair = self._ticked() if self.read(TickedForm)["entry"] else None
        if pair and not self._is_confirmed():
            question = _("Swap %(first)s and %(second)s, then publish?") % {
                "first": pair[0],
                "second": pair[1],
            }
            lines = [
                _("You ticked these two, but have not swapped them yet."),
                *drafting.swap_warnings(self.user, *pair),
            ]
            return self.ask(question, lines, _("Swap and publish"), confirmed=["yes"])
        with transaction.atomic():
            if pair:
                drafting.swap(self.user, *pair)
            drafting.publish(self.user, self.event)
        return self.go("event_desk", _("The draw is published."))

    def _ticked(self) -> tuple[Entry, Entry]:
        ticked = self.read(TickedForm)["entry"]
        if len(ticked) != 2:
            raise Invalid(_("Nothing was changed. Tick exactly two players to swap their seats, or none."))
        first, second = (get_object_or_404(self.event.entries, pk=pk) for pk in ticked)
        return first, second

    def _is_confirmed(self) -> bool:
        return "confirmed" in self.request.POST
