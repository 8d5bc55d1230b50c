"""The buttons on a match's card, which an event's desk and a festival's share."""

from django.utils.translation import gettext as _

from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.services.results import recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import venue
from tournaments.brackets.services.teams import boards, line_ups
from tournaments.desk.cards import cards_of
from tournaments.desk.forms.actions import QuickResultForm
from tournaments.desk.forms.sides import BoardForm
from tournaments.desk.pages.base import Done, Page


class TapsCards(Page):
    def tapped_pairing(self) -> Pairing:
        raise NotImplementedError

    def do_result(self) -> Done:
        tapped = self.read(QuickResultForm)
        [card] = cards_of([self.tapped_pairing()])
        score = card.score(tapped["winner"], tapped["conceded"])
        recording.enter(self.user, card.pairing, tapped["winner"], score)
        winner, loser = sorted(card.pairing.entries, key=lambda entry: entry.pk != tapped["winner"])
        return _("%(winner)s beat %(loser)s.") % {"winner": winner, "loser": loser}

    def do_board_result(self) -> Done:
        tapped, number = self.read(QuickResultForm), self.read(BoardForm)["board"]
        [card] = cards_of([self.tapped_pairing()])
        outcome = Outcome(
            Result.Kind.PLAYED, tapped["winner"], card.score(tapped["winner"], tapped["conceded"])
        )
        boards.record(self.user, card.pairing, number, outcome)
        winner = next(entry for entry in card.pairing.entries if entry.pk == outcome.winner)
        return _("Board %(number)s goes to %(team)s.") % {"number": number, "team": winner}

    def do_squad_order(self) -> Done:
        line_ups.use_squad_order(self.user, self.tapped_pairing())
        return _("Both line-ups are in.")

    def do_begin(self) -> Done:
        pairing = self.tapped_pairing()
        venue.begin(self.user, pairing)
        return _("%(first)s and %(second)s are playing.") % {
            "first": pairing.entry0,
            "second": pairing.entry1,
        }
