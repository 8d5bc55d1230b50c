"""What a director needs to see at a glance."""

from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.brackets.models import Note, Pairing, Report, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.models.records import with_text
from tournaments.brackets.selectors.pairings import in_state, pairings
from tournaments.brackets.selectors.stages import current_stage

_NONE = Q(pk__in=[])


class Desk:
    """Nothing is read until it is asked for. A page counts and slices `in_play` by the `is_…` conditions,
    as a round robin can have thousands open at once. The lists are whole.
    """

    is_ready = in_state(Pairing.Status.READY)
    is_playing = in_state(Pairing.Status.PLAYING)

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @property
    def in_play(self) -> PairingQuerySet:
        return pairings(self.tournament).open()

    @cached_property
    def is_overdue(self) -> Q:
        now = timezone.now()
        hosted = Q(match__isnull=False, deadline__lte=self.tournament.paused_at or now)
        return hosted | Q(match=None, deadline__lte=now)

    @cached_property
    def is_holding_up(self) -> Q:
        """In a knock-out, those whose next opponent is known. Elsewhere, all of a round but the last."""
        stage = current_stage(self.tournament)
        if stage is None:
            return _NONE
        settings = stage.settings
        if not settings.format.is_knockout:
            in_rounds = settings.by_rounds or (settings.format.is_swiss and not settings.continuous)
            return ~Q(fixture__from_final=0) if in_rounds else _NONE
        waiting = self.tournament.pairings.filter(stage=stage, status=Pairing.Status.WAITING).published()
        half_seated = waiting.exclude(entry0=None, entry1=None)
        return Q(key__in=half_seated.values("feeder0")) | Q(key__in=half_seated.values("feeder1"))

    @cached_property
    def ready(self) -> list[Pairing]:
        return list(self.in_play.filter(self.is_ready))

    @cached_property
    def playing(self) -> list[Pairing]:
        return list(self.in_play.filter(self.is_playing))

    @cached_property
    def overdue(self) -> list[Pairing]:
        """Also listed as ready or playing, like `holding_up`."""
        return list(self.in_play.filter(self.is_overdue))

    @cached_property
    def holding_up(self) -> list[Pairing]:
        return list(self.in_play.filter(self.is_holding_up))

    @cached_property
    def failed_bots(self) -> list[Pairing]:
        """The cause is in `match.bot_error`."""
        return list(self.in_play.hosted_now().exclude(match__bot_error=""))

    @cached_property
    def has_draft(self) -> bool:
        return self.tournament.pairings.drafts().exists()

    @cached_property
    def reports(self) -> list[Report]:
        return list(pending_reports(self.tournament))

    @cached_property
    def notes(self) -> list[Note]:
        return with_text(self.tournament.notes.filter(dismissed=False))


def desk(tournament: Tournament) -> Desk:
    return Desk(tournament)


def pending_reports(tournament: Tournament) -> QuerySet[Report]:
    pending = Report.objects.filter(pairing__tournament=tournament, status=Report.Status.PENDING)
    related = ("entry", "winner", "pairing__entry0", "pairing__entry1")
    return pending.select_related(*(f"{name}__player" for name in related))
