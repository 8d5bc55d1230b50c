"""Copying an event, and ticking who has come to it."""

from typing import Any

from django.contrib import messages
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.brackets.selectors.regulars import expected
from tournaments.brackets.services.entries.arrivals import arrive
from tournaments.brackets.services.lifecycle import copying
from tournaments.core.refusals import Invalid
from tournaments.core.searching import holds_words
from tournaments.desk.forms.clubs import PeopleForm
from tournaments.desk.pages.base import Done, EventPage
from tournaments.desk.telling_apart import marked

LISTED = 400


class CopyPage(EventPage):
    template = "copy"
    tab = "settings"

    def do_copy(self) -> Done:
        new = copying.copy(self.user, self.event)
        messages.success(self.request, _("%(event)s is ready for its players.") % {"event": new})
        return redirect("admin:event_arrivals" if new.sides == "single" else "admin:event_players", new.pk)


class ArrivalsPage(EventPage):
    template = "arrivals"
    tab = "players"

    def context(self) -> dict[str, Any]:
        found = list(expected(self.user, self.event).filter(holds_words("folded", self.search))[: LISTED + 1])
        return {"people": marked(self.user, found[:LISTED]), "has_more": len(found) > LISTED}

    def do_arrive(self) -> Done:
        """Whoever another director has ticked meanwhile is simply in already."""
        if not (ticked := self.read(PeopleForm)["player"]):
            raise Invalid(_("Tick those who have come."))
        players = list(expected(self.user, self.event).filter(pk__in=ticked))
        arrive(self.user, self.event, players, self.undo())
        said = ngettext("%(count)s player entered.", "%(count)s players entered.", len(players))
        return self.go("event_players", said % {"count": len(players)})
