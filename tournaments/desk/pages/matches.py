"""Every pairing, and all that a director can do to one."""

from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.brackets.models import Entry, Pairing, Result
from tournaments.brackets.selectors.pairings import pairings
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.results import match_files, performances, recording
from tournaments.brackets.services.results.revisions import Outcome, short_score_question
from tournaments.brackets.services.scheduling import clocks, venue
from tournaments.core.searching import holds_words
from tournaments.desk.cards import cards_of
from tournaments.desk.forms import actions
from tournaments.desk.pages.base import READ_ONLY, Done, EventPage, PairingBase
from tournaments.matches import selectors as hosted

VIEWS = {
    "all": Q(),
    "open": Q(status__in=Pairing.OPEN),
    "finished": Q(status=Pairing.Status.FINISHED) | Q(result__isnull=False),
    "waiting": Q(status=Pairing.Status.WAITING),
}
VIEW_NAMES = {
    "all": gettext_lazy("All"),
    "open": gettext_lazy("Open"),
    "finished": gettext_lazy("Finished"),
    "waiting": gettext_lazy("Waiting"),
}


class MatchesPage(EventPage):
    template = "matches"
    tab = "matches"
    http_method_names = READ_ONLY
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        view = self.request.GET.get("show", "all")
        found = pairings(self.event).filter(VIEWS.get(view, Q())).exclude(entry0=None, entry1=None)
        if self.search:
            named = self.event.entries.filter(holds_words("player__folded", self.search))
            found = found.filter(Q(entry0__in=named) | Q(entry1__in=named))
        return {"rows": self.slice_of(found), "views": VIEW_NAMES.items(), "view": view}


class PairingPage(PairingBase):
    template = "pairing"
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        match_id = self.pairing.match_id
        match = hosted.describe(hosted.match_by_id(match_id)) if match_id else None
        reserves = (
            match["clock"]["reserve"] if match and match["clock"] and any(match["clock"]["reserve"]) else ()
        )
        return {
            "card": cards_of([self.pairing])[0],
            "match": match,
            "reserves": [
                (entry, f"{int(left) // 60}:{int(left) % 60:02}")
                for entry, left in zip(self.pairing.entries, reserves, strict=False)
            ],
            "prs": self._prs(),
            "deadline_form": actions.DeadlineForm(),
            "revisions": self.pairing.results.select_related("author", "winner__player").order_by(
                "-revision"
            ),
        }

    def _prs(self) -> list[tuple[Entry, float | None]]:
        """Empty unless the lower PR earns points."""
        scoring, result = self.pairing.stage.settings.scoring, self.pairing.result
        typed = (result and result.pr) or (None, None)
        return list(zip(self.pairing.entries, typed, strict=False)) if scoring and scoring.lower_pr else []

    def do_prs(self) -> Done:
        performances.set_prs(self.user, self.pairing, **self.read(actions.PRsForm))
        return _("The PRs are saved.")

    def do_result(self) -> Done:
        given = self.read(actions.ResultForm)
        outcome = Outcome(Result.Kind.PLAYED, given["winner"], given["score"])
        if (question := short_score_question(self.pairing, outcome)) and "short" not in self.request.POST:
            return self.ask(
                question, [outcome.describe(self.pairing)], _("Yes, save this score"), short=["yes"]
            )
        recording.record(self.user, self.pairing, outcome, **self.read(actions.PRsForm))
        return self.go("event_desk", _("The result is in."))

    def do_walkover(self) -> Done:
        given = self.read(actions.RulingForm)
        recording.walkover(self.user, self.pairing, given["entry"], given["reason"])
        return self.go("event_desk", _("The walkover is in."))

    def do_no_show(self) -> Done:
        recording.no_show(self.user, self.pairing, self.read(actions.ReasonForm)["reason"])
        return self.go("event_desk", _("Both players have lost this match."))

    def do_detach(self) -> Done:
        match_files.detach(self.user, self.pairing, self.read(actions.ReasonForm)["reason"])
        return _("The match file is removed. The result stands.")

    def do_table(self) -> Done:
        table = self.read(actions.TableForm)["table"]
        venue.set_table(self.user, self.pairing, table)
        return (
            _("This match is at table %(table)s.") % {"table": table}
            if table
            else _("This match has given up its table.")
        )

    def do_switch(self) -> Done:
        given = self.read(actions.SwitchForm)
        venue.switch_play(self.user, self.pairing, given["play"], given["reason"])
        return _("The match is switched.")

    def do_deadline(self) -> Done:
        given = self.read(actions.DeadlineForm)
        at = timezone.now() + given["within"] if given["within"] else None
        clocks.set_deadline(self.user, self.pairing, at, given["whole_round"])
        return _("The deadline is set.") if at else _("The deadline is lifted.")

    def do_pause(self) -> Done:
        clocks.pause(self.user, self.pairing)
        return _("The match is paused.")

    def do_resume(self) -> Done:
        clocks.resume(self.user, self.pairing)
        return _("Play goes on.")

    def do_add_time(self) -> Done:
        given = self.read(actions.AddedTimeForm)
        clocks.add_time(self.user, self.pairing, given["entry"], given["minutes"] * 60, given["reason"])
        return _("The time is added.")

    def do_penalise(self) -> Done:
        given = self.read(actions.PenaltyForm)
        clocks.penalise(self.user, self.pairing, given["entry"], given["points"], given["reason"])
        return _("The opponent has the penalty points.")
