"""An encounter's boards and line-ups, and correcting one board."""

from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.brackets.models import Board, Pairing, Result
from tournaments.brackets.selectors.boards import boards_of, line_up_choices
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.results.corrections import Preview
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards, line_ups
from tournaments.core.refusals import Missing
from tournaments.desk.cards import cards_of
from tournaments.desk.forms import actions
from tournaments.desk.forms.corrections import CorrectionForm
from tournaments.desk.forms.sides import BoardForm
from tournaments.desk.pages.base import Done, PairingBase
from tournaments.desk.pages.corrections import CorrectionPage
from tournaments.desk.pages.taps import TapsCards


class BoardsPage(PairingBase, TapsCards):
    template = "boards"
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        if not self.pairing.is_encounter:
            raise Missing(_("Only a pairing of two teams has boards."))
        [card] = cards_of([self.pairing])
        teams = self.pairing.entries if self.pairing.is_open else []
        choices = [line_up_choices(self.event, card.boards, each, each.includes(self.user)) for each in teams]
        return {"card": card, "line_ups": choices}

    def tapped_pairing(self) -> Pairing:
        return self.pairing

    def do_line_up(self) -> Done:
        entry = self.read(actions.RulingForm)["entry"]
        line_ups.name_by_id(self.user, self.pairing, entry, self.request.POST.getlist("player"))
        return _("The line-up is in.")

    def do_walkover(self) -> Done:
        given = self.read(actions.RulingForm)
        outcome = Outcome(Result.Kind.WALKOVER, given["entry"])
        boards.record(self.user, self.pairing, self.read(BoardForm)["board"], outcome, given["reason"])
        return _("The walkover is in.")

    def do_no_show(self) -> Done:
        number, reason = self.read(BoardForm)["board"], self.read(actions.ReasonForm)["reason"]
        boards.record(self.user, self.pairing, number, Outcome(Result.Kind.NO_SHOW), reason)
        return _("That board goes to neither team.")

    def do_table(self) -> Done:
        number, table = self.read(BoardForm)["board"], self.read(actions.TableForm)["table"]
        boards.set_table(self.user, self.pairing, number, table)
        return _("The board is moved.")


class BoardCorrectionPage(CorrectionPage):
    @cached_property
    def board(self) -> Board:
        found = [each for each in boards_of(self.pairing) if each.number == self.kwargs["board"]]
        if not found or not found[0].is_named:
            raise Missing(_("This encounter has no such board."))
        return found[0]

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"board": self.board}

    def form(self, data: QueryDict | None) -> CorrectionForm:
        return CorrectionForm(data, self.pairing, self.board.players)

    def previewed(self, form: CorrectionForm) -> Preview:
        keep_draw = form.options()["keep_draw"]
        return boards.preview(self.user, self.pairing, self.board.number, form.outcome(), keep_draw)

    def correct(self, form: CorrectionForm) -> None:
        given, keep_draw = form.cleaned_data, form.options()["keep_draw"]
        number, outcome = self.board.number, form.outcome()
        boards.correct(self.user, self.pairing, number, outcome, given["reason"], given["token"], keep_draw)
