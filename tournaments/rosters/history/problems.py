"""How large a history may be, and the ways in which one is refused."""

from collections.abc import Sequence

from tournaments.core.refusals import Invalid
from tournaments.rosters.limits import Bounds, refuse_rows

BOUNDS = Bounds(size=4_000_000, unpacked=48_000_000, rows=100_000, columns=40)
MAX_PEOPLE = 10_000
QUOTED = 40

CODE = "unreadable_history"


class BadCell(ValueError):
    """Its sentence has the placeholder `row`, and perhaps `text` and others."""

    def __init__(self, sentence: str, text: str = "", **parts: object) -> None:
        self.sentence, self.parts = sentence, {"text": text[:QUOTED], **parts}

    def on_row(self, row: int) -> str:
        return self.sentence % {"row": row, **self.parts}


def unreadable(detail: str) -> Invalid:
    return Invalid(detail, CODE)


def bad_rows(problems: Sequence[str]) -> Invalid:
    refusal = refuse_rows(problems)
    refusal.code = CODE
    return refusal
