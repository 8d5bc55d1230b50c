"""A history at the desk: kept while it is previewed, and imported by a worker if it is long."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from players.models import Player, User
from tournaments.clubs.models import Club
from tournaments.clubs.services.checks import require_director
from tournaments.core import queue
from tournaments.core.refusals import Refusal
from tournaments.rosters.history import importing
from tournaments.rosters.history.people import Choices
from tournaments.rosters.history.problems import BOUNDS
from tournaments.rosters.history.reading import History, Progress, read_history
from tournaments.rosters.limits import check_size
from tournaments.rosters.models import HistoryUpload

TASK = "rosters.import_history"
KEPT = timedelta(days=1)
#: After this long without progress, the worker is taken for dead.
LEASE = timedelta(minutes=2)
#: Up to about a thousand results are imported before the page answers.
SHORT_BYTES = 50_000

Status = HistoryUpload.Status


@transaction.atomic
def keep(actor: User, club: Club, source: bytes | str, **options: Any) -> HistoryUpload:
    """A director has one preview at a time in each club."""
    require_director(actor, club)
    content = source if isinstance(source, bytes) else source.encode(errors="replace")
    check_size(len(content), BOUNDS)
    HistoryUpload.objects.filter(club=club, by=actor, status=Status.PREVIEW).delete()
    return HistoryUpload.objects.create(
        club=club,
        by=actor,
        content=content,
        is_file=isinstance(source, bytes),
        options=options,
        due_at=timezone.now() + KEPT,
    )


def read(upload: HistoryUpload, progress: Progress | None = None) -> History:
    content = bytes(upload.content)
    return read_history(content if upload.is_file else content.decode(), progress=progress, **upload.options)


def read_otherwise(upload: HistoryUpload, options: dict[str, Any]) -> None:
    HistoryUpload.objects.filter(pk=upload.pk, status=Status.PREVIEW).update(
        options=options, choices={}, failed=False
    )


def confirm(upload: HistoryUpload, choices: Choices) -> None:
    previewed = HistoryUpload.objects.filter(pk=upload.pk, status=Status.PREVIEW)
    if previewed.update(
        status=Status.WORKING, choices=choices, failed=False, rows_read=0, due_at=timezone.now()
    ):
        if len(upload.content) <= SHORT_BYTES:
            work(upload.pk)
        else:
            queue.enqueue(TASK, upload.pk)


def work(upload_id: int) -> None:
    """Whatever is due. A worker that dies leaves nothing half done, and a second try adds nothing twice."""
    own, now = HistoryUpload.objects.filter(pk=upload_id), timezone.now()
    own.filter(due_at__lte=now).exclude(status=Status.WORKING).delete()
    if not own.filter(due_at__lte=now, status=Status.WORKING).update(due_at=now + LEASE):
        return
    upload = own.select_related("club", "by").get()

    def progress(rows_read: int, rows: int) -> None:
        own.update(rows_read=rows_read, rows=rows, due_at=timezone.now() + LEASE)

    try:
        history = read(upload, progress)
        progress(len(history.lines), len(history.lines))
        with transaction.atomic():
            plan = importing.apply(upload.by, upload.club, history, upload.choices)[0]
            own.update(status=Status.DONE, counts=plan.counts, content=b"", choices={}, due_at=now + KEPT)
    except Refusal:  # the preview will say why
        own.update(status=Status.PREVIEW, failed=True, due_at=now + KEPT)


def forget(player: Player) -> None:
    """As a director's account closes."""
    HistoryUpload.objects.filter(by__player=player).delete()
