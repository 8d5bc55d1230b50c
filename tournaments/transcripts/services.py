"""Match files in, and archives of them out."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.notation import files, mat
from engine.notation.mat import Replay
from engine.rules.errors import Refused
from players.models import Player
from players.names import NAMELESS, without_name
from tournaments.core.refusals import Invalid, TooLarge, invalid
from tournaments.matches.models import Match
from tournaments.matches.services.creation import store_imported
from tournaments.matches.terms import Terms
from tournaments.transcripts import selectors
from tournaments.transcripts.models import VERSION, Transcript

__all__ = ["Replay", "forget_names", "import_match", "read_match", "refusing_files", "zip_matches"]

#: Allowed for each game of a file, and for one game more. A long game has about 150.
TURNS_A_GAME = 300


def read_match(data: bytes, most_games: int | None = None) -> Replay:
    """Replay a file and store nothing, so that the sender can first confirm which name is who."""
    with refusing_files():
        written = files.read_transcript(data)
        if most_games is not None:
            _check_size(written, most_games)
        return mat.replay_transcript(written)


@contextmanager
def refusing_files() -> Iterator[None]:
    """Turn what the readers refuse into a service's refusal."""
    try:
        yield
    except mat.Oversized as error:
        raise TooLarge(str(error)) from error
    except Refused as error:
        raise Invalid(str(error), error.code, {"file": [str(error)]}) from error


def _check_size(written: mat.Transcript, most_games: int) -> None:
    games = written.games_begun
    if games > most_games:
        detail = _("The file has %(games)s games, and this match can have had at most %(most)s.")
        raise invalid("file", detail % {"games": games, "most": most_games})
    if written.turns > TURNS_A_GAME * (games + 1):
        raise invalid("file", _("The file has far more moves than its games could have taken."))


@transaction.atomic
def import_match(
    replay: Replay,
    players: tuple[Player, Player],
    *,
    by: Player | None = None,
    event: str = "",
    round_name: str = "",
) -> Match:
    """Store a replayed file as a finished match. `players` are its left-hand and right-hand columns."""
    terms = Terms("", "Imported", replay.rules)
    match = store_imported(terms, players, replay.events, event or replay.event, round_name or replay.round)
    warnings = [{"game": each.game, "line": each.line, "text": each.text} for each in replay.warnings]
    report = {"version": VERSION, "names": list(replay.players), "warnings": warnings}
    if any(each.unit == "move" for each in replay.warnings):
        report["unit"] = "move"
    Transcript.objects.create(match=match, uploader=by, report=report)
    return match


def forget_names(player: Player) -> None:
    """As an account closes, take what its files called it out of their reports."""
    for seat in (0, 1):
        for transcript in Transcript.objects.filter(**{f"match__player{seat}": player}):
            report = transcript.report
            name, report["names"][seat] = report["names"][seat], NAMELESS
            for warning in report["warnings"]:
                warning["text"] = without_name(warning["text"], name)
            transcript.save(update_fields=["report"])


def zip_matches(matches: Iterable[Match]) -> Iterator[bytes]:
    """A zip of each match as .mat, or as JSON where that cannot hold it. One match is in memory at a time."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for match in matches:
            export = selectors.mat_export if selectors.has_mat(match) else selectors.json_export
            name, _kind, text = export(match)
            entry = zipfile.ZipInfo(name, timezone.localtime(match.changed_at).timetuple()[:6])
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
            yield pipe.drain()
    yield pipe.drain()


class _Pipe(io.BytesIO):
    """A file that cannot seek, which tells `zipfile` never to go back over what it has written."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
