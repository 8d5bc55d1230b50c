"""A draw before anyone else sees it."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404

from tournaments.brackets.models import Entry, Stage
from tournaments.brackets.selectors.overview import first_drafts
from tournaments.brackets.services.draws import drafting
from tournaments.core.refusals import Invalid
from tournaments.desk.forms.actions import RedrawForm
from tournaments.desk.forms.fields import RowId
from tournaments.desk.pages.base import Done, EventPage


class DrawPage(EventPage):
    template = "draw"
    tab = "desk"

    def context(self) -> dict[str, Any]:
        return {
            "drafts": first_drafts(self.event),
            "can_redraw": self.event.stages.filter(number=1, status=Stage.Status.DRAFT).exists(),
        }

    def do_swap(self) -> Done:
        ticked = self.request.POST.getlist("entry")
        if len(set(ticked)) != 2:
            raise Invalid("Tick exactly two players to swap their seats.")
        first, second = map(self._entry, set(ticked))
        drafting.swap(self.user, first, second)
        return f"{first} and {second} have swapped seats."

    def do_redraw(self) -> Done:
        drafting.redraw(self.user, self.event, self.read(RedrawForm)["seed"])
        return "The draw is being made again."

    def do_publish(self) -> Done:
        drafting.publish(self.user, self.event)
        return self.go("event_desk", "The draw is published.")

    def _entry(self, ticked: str) -> Entry:
        try:
            return get_object_or_404(self.event.entries, pk=RowId().clean(ticked))
        except forms.ValidationError:
            raise Invalid("That is not one of the players.") from None
