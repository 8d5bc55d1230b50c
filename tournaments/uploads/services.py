"""Many match files at once: stored as they come, then read by a worker and attached where they fit."""

import time
from collections.abc import Iterable, Iterator
from hashlib import sha256

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.notation import files
from engine.notation.files.archives import MAX_UNPACKED_BYTES
from engine.notation.mat import Replay
from engine.notation.mat.sheets import one_line
from engine.rules.errors import Refused
from players.models import Player, User
from tournaments.brackets.models import Pairing, Tournament
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.lifecycle.advancing import advance
from tournaments.brackets.services.locking import lock_event, require
from tournaments.brackets.services.results import match_files
from tournaments.core import live, queue
from tournaments.core.refusals import Conflict, Refusal, TooLarge, invalid
from tournaments.transcripts.services import refusing_files
from tournaments.uploads import selectors
from tournaments.uploads.models import KEPT_FOR, Upload

READ, PRUNE = "uploads.read", "uploads.prune"
MOST_HELD = 1000
MOST_BYTES = MAX_UNPACKED_BYTES
#: After this a task hands over to another, so that whatever else is in its queue gets a turn.
_SECONDS_A_TASK = 10
_HELD = (Upload.Status.WAITING, Upload.Status.UNPLACED)


def receive(actor: User, tournament: Tournament, sent: Iterable[tuple[str, bytes]]) -> int:
    """Queue each file, and each in a zip, and say how many. One that is already listed is passed over."""
    require(role(actor, tournament), Role.ASSISTANT)
    fresh: dict[str, Upload] = {}
    size = 0
    for name, content in _unpacked(sent):
        name = one_line(name)[-200:]
        upload = Upload(tournament=tournament, sender=actor, name=name)
        if isinstance(content, Refused):
            upload.status, upload.detail, upload.content = Upload.Status.REFUSED, str(content), b""
        else:
            upload.content = content
        upload.digest = sha256(upload.content or name.encode()).hexdigest()
        fresh.setdefault(upload.digest, upload)
        if (size := size + len(upload.content)) > MOST_BYTES:
            raise TooLarge(_("Those files unpack to too much. Send fewer at a time."))
    with lock_event(tournament.pk, actor, Role.ASSISTANT):
        listed = Upload.objects.filter(tournament=tournament)
        listed.filter(
            status=Upload.Status.ATTACHED, pairing__match=None, digest__in=fresh
        ).delete()  # since detached
        for digest in listed.values_list("digest", flat=True):
            fresh.pop(digest, None)
        if listed.filter(status__in=_HELD).count() + len(fresh) > MOST_HELD:
            detail = _(
                "An event can hold %(most)s files that are not yet attached. Attach or remove some first."
            )
            raise TooLarge(detail % {"most": MOST_HELD})
        Upload.objects.bulk_create(fresh.values(), batch_size=10)
        queue.enqueue(READ, tournament.pk)
        _announce(tournament)
    return len(fresh)


def _unpacked(sent: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes | Refused]]:
    for name, data in sent:
        try:
            yield from files.unzip(data) if files.is_zip(data) else [(name, data)]
        except Refused as refusal:
            yield name, refusal


def read_waiting(tournament_id: int) -> None:
    """Two workers may read one file, but only one stores what it found."""
    waiting = Upload.objects.filter(tournament=tournament_id, status=Upload.Status.WAITING)
    until = time.monotonic() + _SECONDS_A_TASK
    while upload := waiting.select_related("tournament", "sender").first():
        if time.monotonic() > until:
            queue.enqueue(READ, tournament_id)
            return
        try:
            _place(upload)
        except Refusal as refusal:
            status = Upload.Status.UNPLACED if upload.players else Upload.Status.REFUSED
            _settle(
                upload, status, doubt=Upload.Doubt.CONFLICT if upload.players else "", detail=refusal.detail
            )
        _announce(upload.tournament)


def _place(upload: Upload) -> None:
    with refusing_files():
        upload.players = list(files.read_transcript(bytes(upload.content)).players)
    fits = selectors.fitting(selectors.ways_to_attach(upload.tournament), upload.players)
    if len(fits) != 1:
        _settle(upload, Upload.Status.UNPLACED, doubt=Upload.Doubt.SEVERAL if fits else Upload.Doubt.NAMES)
        return
    pairing, left, _right = fits[0]
    replay = match_files.preview(upload.sender, pairing, bytes(upload.content))
    if replay.length != terms_of(pairing).rules.length:
        _settle(upload, Upload.Status.UNPLACED, doubt=Upload.Doubt.LENGTH)
    elif replay.winner is None and pairing.winner_id is None:
        _settle(upload, Upload.Status.UNPLACED, doubt=Upload.Doubt.UNFINISHED)
    else:
        _attach(upload.sender, upload, pairing, replay, left.pk, None)


def attach(actor: User, upload: Upload, pairing: Pairing, left: int, winner: int | None = None) -> None:
    """The director's word on a file that was in doubt."""
    require(role(actor, upload.tournament), Role.ASSISTANT)
    if upload.status != Upload.Status.UNPLACED:
        raise _settled()
    if pairing.tournament_id != upload.tournament_id:
        raise invalid("pairing", _("That pairing is not in this event."))
    _attach(actor, upload, pairing, match_files.preview(actor, pairing, bytes(upload.content)), left, winner)


def _attach(
    actor: User, upload: Upload, pairing: Pairing, replay: Replay, left: int, winner: int | None
) -> None:
    with lock_event(upload.tournament_id, actor, Role.ASSISTANT):
        if not _settle(upload, Upload.Status.ATTACHED, pairing=pairing, warnings=len(replay.warnings)):
            raise _settled()
        match_files.attach_previewed(actor, pairing, replay, left, winner)
    advance(upload.tournament_id)
    _try_again(upload.tournament)


def _try_again(tournament: Tournament) -> None:
    """A result may have opened the pairing that a later round's file was waiting for."""
    strays = selectors.uploads(tournament).filter(status=Upload.Status.UNPLACED, doubt=Upload.Doubt.NAMES)
    ways = selectors.ways_to_attach(tournament) if strays else []
    if found := [each.pk for each in strays if selectors.fitting(ways, each.players)]:
        strays.filter(pk__in=found).update(status=Upload.Status.WAITING, doubt="")
        queue.enqueue(READ, tournament.pk)


def _settle(upload: Upload, status: str, **columns: object) -> bool:
    """False if someone else already has."""
    columns = {"doubt": "", "detail": "", **columns} | ({} if status in _HELD else {"content": b""})
    unchanged = Upload.objects.filter(pk=upload.pk, status=upload.status)
    return bool(unchanged.update(status=status, players=upload.players, **columns))


def _settled() -> Conflict:
    return Conflict(_("That file is not waiting for your word."), "settled")


def remove(actor: User, upload: Upload) -> None:
    """From the list. A match that it gave a pairing stays there."""
    with lock_event(upload.tournament_id, actor, Role.ASSISTANT):
        Upload.objects.filter(pk=upload.pk).delete()
        _announce(upload.tournament)


def prune() -> None:
    Upload.objects.filter(created_at__lte=timezone.now() - KEPT_FOR).delete()


def forget(player: Player) -> None:
    """As an account closes: any file sent to one of its events may name it."""
    Upload.objects.filter(Q(tournament__entries__player=player) | Q(sender__player=player)).delete()


def _announce(tournament: Tournament) -> None:
    live.publish(tournament.channel, {"type": "changed"})
