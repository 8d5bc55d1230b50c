"""What a merge, or its undoing, does to ratings."""

from django.db.models import Q

from players.journal import in_batches
from players.models import Merge
from players.services.merging import Step
from tournaments.clubs.models import Club
from tournaments.clubs.services.enrolling import enrol
from tournaments.ratings.models import Change, ClubRating, PastResult, Rating, Result
from tournaments.ratings.selectors import standing_results
from tournaments.ratings.services import clubs, ledger
from tournaments.ratings.services.replay import Replay


class RatingsStep(Step):
    def lock(self) -> None:
        ledger.lock_for_change()

    def before_merge(self) -> None:
        own = Q(winner=self.record) | Q(loser=self.record)
        self.facts["rated_results"] = standing_results().filter(own).count()
        self.facts["imported_results"] = PastResult.objects.filter(own).count()

    def after_undo(self, merge: Merge) -> None:
        """A correction since the merge goes back with the result that it corrected."""
        for some in in_batches([*self.journal.ids(Result, "winner"), *self.journal.ids(Result, "loser")]):
            keys = Result.objects.filter(pk__in=some).values_list("key", flat=True)
            ledger.reassign(list(keys), self.into, self.record)
        for player in (self.record, self.into):
            played = PastResult.objects.filter(Q(winner=player) | Q(loser=player)).values("club")
            for club in Club.objects.filter(pk__in=played).exclude(members__player=player):
                enrol(club.pk, [player], None)

    def settle(self) -> None:
        both, before = (self.record.pk, self.into.pk), self._ratings()
        self._replay_ledger(both)
        clubs.replay(ClubRating.objects.filter(player__in=both).values_list("club", flat=True))
        self.facts["ratings"] = [
            {"club": club, "before": before.get(club), "after": after}
            for club, after in self._ratings().items()
        ]

    def _replay_ledger(self, both: tuple[int, int]) -> None:
        """From the record's first result, which its changes name after a merge."""
        own = Q(winner=self.record) | Q(loser=self.record)
        own |= Q(pk__in=Change.objects.filter(player=self.record).values("result"))
        if first := standing_results().filter(own).order_by("at", "place").first():
            later = Change.objects.filter(at__gte=first.at).exclude(at=first.at, place__lt=first.place)
            later.filter(Q(player__in=both) | Q(opponent__in=both)).delete()
            Replay.from_result(first, both).save()

    def _ratings(self) -> dict[Club | None, float]:
        found: dict[Club | None, float] = {}
        if on_site := Rating.objects.filter(player=self.into).first():
            found[None] = on_site.rating
        at_clubs = ClubRating.objects.filter(player=self.into).select_related("club").order_by("club")
        return found | {row.club: row.rating for row in at_clubs}
