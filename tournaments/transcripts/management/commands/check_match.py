"""`crawford check_match`: replay match files, and store nothing."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand
from tqdm import tqdm

from engine.notation.files import MAX_BYTES, SUFFIXES, is_zip, read_match, unzip
from engine.notation.files.archives import MAX_UNPACKED_BYTES
from engine.notation.mat import Replay
from engine.rules.errors import Refused


class Command(BaseCommand):
    help = "Replay match files, and print each one's score and warnings. Exits with 1 if any is refused."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="a .mat, .sgf, .xg or .bgf file, a folder or zip of them, or - for standard input",
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        files = [file for name in options["files"] for file in _expand(name)]
        checked = refused = 0
        # With disable=None the bar is drawn only on a terminal.
        with tqdm(total=len(files), unit="file", disable=None, leave=False, delay=0.5) as progress:
            for file in files:
                contents = _contents(file)
                progress.total = (progress.total or 0) + len(contents) - 1
                for name, content in contents:
                    outcome = _check(content)
                    checked, refused = checked + 1, refused + isinstance(outcome, str)
                    report = (
                        json.dumps(_as_json(name, outcome)) if options["json"] else _as_text(name, outcome)
                    )
                    with progress.external_write_mode():
                        self.stdout.write(self._printable(report))
                    progress.update()
        if checked > 1 and not options["json"]:
            self.stdout.write(f"{checked - refused:,} read, {refused:,} refused")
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
    yield from [
        str(path) for path in inside if path.suffix.lower() in (*SUFFIXES, ".zip") and path.is_file()
    ] or [name]


def _contents(file: str) -> list[tuple[str, bytes | Refused]]:
    """The file, or each in its zip, or why there is none."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = _read(stream)
        return (
            [(f"{file}/{name}", content) for name, content in unzip(data)] if is_zip(data) else [(file, data)]
        )
    except IsADirectoryError:
        return [(file, Refused("That folder has no .mat or .txt files, and no .sgf, .xg, .bgf or .zip."))]
    except OSError as error:
        return [(file, Refused(f"That file cannot be opened: {error.strerror}."))]
    except Refused as refusal:
        return [(file, refusal)]


def _read(stream: BinaryIO) -> bytes:
    """Never far past the size limit."""
    data = stream.read(MAX_BYTES + 1)
    if is_zip(data):
        data += stream.read(MAX_UNPACKED_BYTES)
        if len(data) > MAX_UNPACKED_BYTES:
            raise Refused(f"That zip is too large: it can have at most {MAX_UNPACKED_BYTES:,} bytes.")
    return data


def _check(content: bytes | Refused) -> Replay | str:
    try:
        return str(content) if isinstance(content, Refused) else read_match(content)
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
