"""The queue for the next qualifier, the seats in the play-off, and the end of the entries."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.brackets.models import Entry
from tournaments.brackets.selectors.qualifiers import Progress, progress_of
from tournaments.brackets.services.entries import joining, qualifying
from tournaments.core.refusals import Missing
from tournaments.desk.forms.actions import NameForm
from tournaments.desk.forms.sides import SeatForm
from tournaments.desk.pages.base import Done
from tournaments.desk.pages.entries import FieldBase
from tournaments.formats.qualifiers import LATEST_BOUGHT_ROUND


class QualifiersPage(FieldBase):
    template = "qualifiers"

    def context(self) -> dict[str, Any]:
        progress = self._progress()
        latest = {each.player_id: each for each in self.event.entries.select_related("player")}
        busy = {entry.player_id for entry in (*progress.queue, *progress.playing)}
        resting = [each for each in latest.values() if each.player_id not in busy and not each.is_out]
        return {
            "progress": progress,
            "resting": sorted(resting, key=lambda entry: entry.player.folded),
            "rounds": range(1, LATEST_BOUGHT_ROUND + 1),
            "is_drawn": self.event.stages.get(number=2).is_public,
        }

    def _progress(self) -> Progress:
        if (progress := progress_of(self.event)) is None:
            raise Missing(_("This event has no qualifiers."))
        return progress

    def do_add(self) -> Done:
        return self.welcome(
            joining.enter(self.user, self.event, self.identified(self.read(NameForm)["name"]))
        )

    def do_again(self) -> Done:
        return self.welcome(joining.re_enter(self.user, self.target()))

    def do_sell(self) -> Done:
        bought = self.read(SeatForm)["bought_round"]
        entrant = replace(self.identified(self.read(NameForm)["name"]), bought_round=bought)
        return self.welcome(joining.enter(self.user, self.event, entrant))

    def do_close_entries(self) -> Done:
        progress = self._progress()
        left: list[Entry] = progress.queue[len(progress.queue) // progress.size * progress.size :]
        if "confirmed" not in self.request.POST:
            lines = [_("No more qualifiers start. The play-off is drawn when the last one ends.")]
            if left:
                told = ngettext(
                    "%(names)s has not played, and will be withdrawn.",
                    "%(names)s have not played, and will be withdrawn.",
                    len(left),
                )
                lines.append(told % {"names": ", ".join(map(str, left))})
            return self.ask(_("Close the entries?"), lines, _("Close the entries"), confirmed=["yes"])
        qualifying.close_entries(self.user, self.event)
        return self.go("event_desk", _("The entries are closed."))
