"""What a director needs to see at a glance."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.brackets.models import Note, Pairing, Report, Tournament
from tournaments.brackets.models.records import with_text
from tournaments.brackets.selectors.pairings import pairings
from tournaments.brackets.selectors.stages import current_stage


@dataclass(frozen=True, slots=True)
class Desk:
    ready: list[Pairing]
    playing: list[Pairing]
    overdue: list[Pairing]  # past their deadline; also listed as ready or playing
    holding_up: list[Pairing]  # someone is waiting for their result; also listed as ready or playing
    drafts: list[Pairing]
    reports: list[Report]
    notes: list[Note]
    failed_bots: list[Pairing]  # the cause is in `match.bot_error`

    @property
    def has_draft(self) -> bool:
        return bool(self.drafts)


def desk(tournament: Tournament) -> Desk:
    open_pairings = list(pairings(tournament).open())
    return Desk(
        ready=[pairing for pairing in open_pairings if pairing.state == Pairing.Status.READY],
        playing=[pairing for pairing in open_pairings if pairing.state == Pairing.Status.PLAYING],
        overdue=[pairing for pairing in open_pairings if _is_overdue(tournament, pairing)],
        holding_up=_holding_up(tournament, open_pairings),
        drafts=list(pairings(tournament, drafts=True).drafts()),
        reports=list(pending_reports(tournament)),
        notes=with_text(tournament.notes.filter(dismissed=False)),
        failed_bots=[pairing for pairing in open_pairings if pairing.match and pairing.match.bot_error],
    )


def pending_reports(tournament: Tournament) -> QuerySet[Report]:
    pending = Report.objects.filter(pairing__tournament=tournament, status=Report.Status.PENDING)
    related = ("entry", "winner", "pairing__entry0", "pairing__entry1")
    return pending.select_related(*(f"{name}__player" for name in related))


def _is_overdue(tournament: Tournament, pairing: Pairing) -> bool:
    stopped_at = tournament.paused_at if pairing.match_id else None
    return pairing.deadline is not None and pairing.deadline <= (stopped_at or timezone.now())


def _holding_up(tournament: Tournament, open_pairings: list[Pairing]) -> list[Pairing]:
    """In a knock-out, those whose next opponent is already known. Elsewhere, all of a round but the last."""
    stage = current_stage(tournament)
    if stage is None or not open_pairings:
        return []
    settings = stage.settings
    if not settings.format.is_knockout:
        in_rounds = settings.by_rounds or (settings.format.is_swiss and not settings.continuous)
        return [pairing for pairing in open_pairings if in_rounds and pairing.fixture["from_final"] != 0]
    half_seated = Pairing.objects.filter(stage=stage, status=Pairing.Status.WAITING).published()
    fixtures = half_seated.exclude(entry0=None, entry1=None).values_list("fixture", flat=True)
    awaited = {source[-1] for fixture in fixtures for source in fixture["sources"]}
    return [pairing for pairing in open_pairings if pairing.key in awaited]
