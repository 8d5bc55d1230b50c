"""`crawford check_match`: replay match files, and store nothing."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from engine.notation.mat import MAX_FILE_BYTES, Replay, read_match
from engine.rules.errors import Refused

SUFFIXES = (".mat", ".txt")


class Command(BaseCommand):
    help = "Replay .mat files, and print each one's score and warnings. Exits with 1 if any is refused."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="a match file, a folder of them, or - for standard input"
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        files = [file for name in options["files"] for file in _expand(name)]
        refused = 0
        # With disable=None the bar is drawn only on a terminal.
        with tqdm(files, unit="file", disable=None if len(files) > 1 else True, leave=False) as progress:
            for file in progress:
                outcome = _check(file)
                refused += isinstance(outcome, str)
                report = json.dumps(_as_json(file, outcome)) if options["json"] else _as_text(file, outcome)
                with progress.external_write_mode():
                    self.stdout.write(self._printable(report))
        if len(files) > 1 and not options["json"]:
            self.stdout.write(f"{len(files) - refused:,} read, {refused:,} refused")
        if refused:
            sys.exit(1)

    def _printable(self, text: str) -> str:
        """A name that the terminal's encoding lacks must not stop the run."""
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        return text.encode(encoding, "backslashreplace").decode(encoding)


def _expand(name: str) -> Iterator[str]:
    """A folder's match files, at any depth. Anything else stays as it is, to be read or reported."""
    try:
        inside = sorted(Path(name).rglob("*")) if name and Path(name).is_dir() else []
    except OSError:
        inside = []
    yield from [str(path) for path in inside if path.suffix.lower() in SUFFIXES and path.is_file()] or [name]


def _check(file: str) -> Replay | str:
    """The match, or why there is none. Never reads far past the size limit."""
    try:
        if file == "-":
            return read_match(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        with Path(file).open("rb") as stream:
            return read_match(stream.read(MAX_FILE_BYTES + 1))
    except IsADirectoryError:
        return "That folder has no .mat or .txt files."
    except OSError as error:
        return f"That file cannot be opened: {error.strerror}."
    except Refused as refusal:
        return str(refusal)


def _as_json(file: str, outcome: Replay | str) -> dict[str, object]:
    if isinstance(outcome, str):
        return {"file": file, "error": outcome}
    return {
        "file": file,
        "length": outcome.length,
        "players": outcome.players,
        "games": outcome.games,
        "score": outcome.score,
        "warnings": [str(warning) for warning in outcome.warnings],
        "variant": outcome.variant,
        "finished": outcome.finished,
        "winner": outcome.winner,
    }


def _as_text(file: str, outcome: Replay | str) -> str:
    if isinstance(outcome, str):
        return f"{file}: refused. {outcome}"
    (left, right), (left_score, right_score) = outcome.players, outcome.score
    facts = [
        f"match to {outcome.length}" if outcome.length else "session",
        f"{outcome.games} game{'s' * (outcome.games != 1)}",
        *([] if outcome.finished else ["unfinished"]),
    ]
    summary = f"{file}: {left} {left_score}-{right_score} {right} ({', '.join(facts)})"
    return "\n".join([summary, *(f"  {warning}" for warning in outcome.warnings)])
