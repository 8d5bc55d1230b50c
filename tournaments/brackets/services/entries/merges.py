"""What a merge of two players, or its undoing, does to events."""

from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from players.journal import in_batches
from players.models import Merge, Player
from players.services.merging import Step
from tournaments.brackets.models import Board, Entry, Pairing, Result, Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.brackets.services.entries import namesakes, people, sides
from tournaments.brackets.services.locking import lock_event
from tournaments.brackets.services.teams.undoing import rating_key
from tournaments.core.refusals import Conflict
from tournaments.matches.models import Match
from tournaments.ratings.services import ledger


class EventsStep(Step):
    def lock(self) -> None:
        events = Tournament.objects.filter(
            Q(pk__in=_events_of(self.record)) | Q(pk__in=_events_of(self.into))
        )
        list(events.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        self.touched = set(_events_of(self.record).values_list("pk", flat=True))

    def before_merge(self) -> None:
        self.facts["events"] = len(self.touched)
        for event in Tournament.objects.filter(pk__in=self.touched).filter(pk__in=_entered(self.into)):
            self._check_shared(event)
            # One person in a finished event twice has re-entered.
            used = event.entries.filter(player=self.into).aggregate(last=Max("number", default=0))["last"]
            for entry in event.entries.filter(player=self.record).order_by("-number"):
                self.journal.change(entry, number=entry.number + used)

    def _check_shared(self, event: Tournament) -> None:
        words = {"player": self.record, "other": self.into, "event": event}
        own, other = (
            set(event.entries.filter(pk__in=entries_of(player))) for player in (self.record, self.into)
        )
        if own & other:
            detail = _("%(player)s and %(other)s are on one side in %(event)s, so they are two people.")
            raise Conflict(detail % words, "have_met")
        if own and event.status == Tournament.Status.RUNNING:
            detail = _("%(player)s and %(other)s are both in %(event)s, which is still being played.")
            raise Conflict(detail % words, "same_event")
        are_in = all(any(not entry.is_out for entry in entries) for entries in (own, other))
        if are_in and event.status == Tournament.Status.OPEN:
            detail = _("%(player)s and %(other)s are both entered in %(event)s. Withdraw one of them first.")
            raise Conflict(detail % words, "same_event")

    def after_undo(self, merge: Merge) -> None:
        """Re-entries, results and corrections since the merge go back with the entries they came from."""
        again = self.into.entries.filter(
            tournament__in=self.record.entries.values("tournament"),
            entered_at__gte=merge.created_at,
            number__gt=1,
        )
        for entry in again:
            if not self.record.entries.filter(tournament=entry.tournament_id, number=entry.number).exists():
                Entry.objects.filter(pk=entry.pk).update(player=self.record)
        pairings = set()
        for seat in (0, 1):
            held, since = {f"player{seat}": self.into}, Q(created_at__gte=merge.created_at)
            began = Result.objects.filter(Q(player0=self.record) | Q(player1=self.record)).values("pairing")
            own = Q(**{f"entry{seat}__player": self.record}) & ~Q(pairing__in=self._pairings_before(merge))
            later = Result.objects.filter(since, own | Q(pairing__in=began), **held)
            pairings |= set(later.values_list("pairing", flat=True))
            later.update(**{f"player{seat}": self.record})
        for some in in_batches(sorted(pairings)):
            ledger.reassign([f"pairing:{pk}" for pk in some], self.into, self.record)
        self._give_back_matches()
        self._give_back_boards()
        for event in Tournament.objects.filter(pk__in=_entered(self.into)).exclude(
            Q(club=None) | Q(club__members__player=self.into)
        ):
            people.enrol(event, [self.into], None)

    def _pairings_before(self, merge: Merge) -> QuerySet[Result, Any]:
        """Those that the other player played themself, in an entry that the record then took over."""
        own = Result.objects.filter(Q(player0=self.into) | Q(player1=self.into))
        return own.filter(created_at__lt=merge.created_at).values("pairing")

    def _give_back_matches(self) -> None:
        own = Q(result__player0=self.record) | Q(result__player1=self.record)
        own |= Q(result=None) & (Q(entry0__player=self.record) | Q(entry1__player=self.record))
        pairings = Pairing.objects.filter(own, tournament__in=_events_of(self.record))
        self._reseat(pairings.values("match"))

    def _give_back_boards(self) -> None:
        sides_left = set(self.record.side_ids()) - set(self.into.side_ids())
        for seat in ("0", "1"):
            boards = Board.objects.filter(**{f"entry{seat}__player__in": sides_left})
            boards.filter(**{f"player{seat}": self.into}).update(**{f"player{seat}": self.record})
        own = Board.objects.filter(Q(player0=self.record) | Q(player1=self.record))
        ledger.reassign([rating_key(board) for board in own], self.into, self.record)
        self._reseat(own.values("match"))

    def _reseat(self, matches: QuerySet[Any, Any]) -> None:
        for seat in ("player0", "player1"):
            Match.objects.filter(pk__in=matches, **{seat: self.into}).update(**{seat: self.record})

    def settle(self) -> None:
        for pk in sorted({*self.touched, *_events_of(self.record).values_list("pk", flat=True)}):
            with lock_event(pk, None) as edit:
                namesakes.renumber(edit)
                edit.changed = True
                if edit.tournament.festival_id and edit.tournament.status == Tournament.Status.RUNNING:
                    edit.wake()  # the two may have been called to two tables
        for person in (self.record, self.into):
            sides.member_renamed(person)


def _entered(player: Player) -> QuerySet[Entry, Any]:
    return entries_of(player).values("tournament")


def _events_of(player: Player) -> QuerySet[Tournament]:
    """A substitution leaves a player with results in an event and no entry."""
    played = Result.objects.filter(Q(player0=player) | Q(player1=player)).values("pairing__tournament")
    return Tournament.objects.filter(Q(pk__in=_entered(player)) | Q(pk__in=played))
