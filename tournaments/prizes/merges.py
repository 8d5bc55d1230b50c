"""A merge can make a re-entry of a first entry. What was paid for it stays what it was."""

from players.services.merging import Step
from tournaments.brackets.models import Entry
from tournaments.prizes import selectors
from tournaments.prizes.models import Tab


class PrizesStep(Step):
    def after_merge(self) -> None:
        were_first = [
            pk
            for model, pk, column, before, _after in self.journal.changed
            if (model, column, before) == (Entry._meta.label_lower, "number", 1)
        ]
        tabs = Tab.objects.filter(entry__in=were_first, paid=True, fee=None)
        for tab in tabs.select_related("entry__tournament"):
            purse = selectors.purse_of(tab.entry.tournament)
            if selectors.fee_of(purse, tab) != purse.fee:
                self.journal.change(tab, fee=str(purse.fee))
