"""What a heading stands for, and which row is the header."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tournaments.rosters import vocabulary as known
from tournaments.rosters.tables.rows import ROWS_ABOVE_HEADER, Row

NAMING = ("name", "first", "last", "username")

_NAME_WORDS = known.NAME | known.GIVEN_NAME | known.SURNAME
_HEADING_WORDS = (
    _NAME_WORDS | known.PERSON | known.GIVEN | known.FAMILY | known.USERNAME | known.SEED | known.FILLER
)
_HINT = re.compile(r"[(（][^()（）]*[)）]")
_LONGEST = 200


class Heading(NamedTuple):
    meaning: str = ""  # one of NAMING, "seed" or "other"
    exact: bool = False  # every word is a heading's. If not, it may be a question, or no heading at all


def heading_of(cell: str) -> Heading:
    return _heading(cell[:_LONGEST])


@lru_cache(maxsize=1024)
def _heading(cell: str) -> Heading:
    words = known.words_of(_HINT.sub(" ", cell))
    if not words or "@" in cell or any(word.isdigit() for word in words):
        return Heading()
    if part := known.UNSPACED_PARTS.get("".join(words)):
        return Heading(part, exact=True)
    for meaning, marks in known.UNSPACED.items():
        if any(mark in "".join(words) for mark in marks.split()):
            return Heading(meaning, exact=len(words) == 1 and not any(map(str.isdigit, cell)))
    has = set(words)
    # A last lone letter is a player's initial, as in "Player A".
    if has <= _HEADING_WORDS and not (len(words) == 2 and len(words[1]) == 1):
        return Heading(_meaning(has), exact=True)
    if has & known.OTHER:
        return Heading("other", exact=has <= known.OTHER | _HEADING_WORDS)
    if any(len(word) > 2 for word in has & _NAME_WORDS):
        return Heading(_meaning(has & (_NAME_WORDS | known.GIVEN | known.FAMILY)))
    return Heading()


def _meaning(words: set[str]) -> str:
    if words & known.USERNAME:
        return "username"
    if words & known.SEED:
        return "seed"
    first, last = words & (known.GIVEN | known.GIVEN_NAME), words & (known.FAMILY | known.SURNAME)
    both = words & known.NAME and words & (known.GIVEN_NAME | known.SURNAME)  # "Ad Soyad", "Nom et prénom"
    if bool(first) != bool(last) and not both:
        return "first" if first else "last"
    return "name" if first or {"ф", "о"} <= words or words & (known.NAME | known.PERSON) else ""


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the header. A title such as "Players" gives way to a fuller header below it."""
    best, best_weight = None, 0
    for index, row in enumerate(rows[: ROWS_ABOVE_HEADER + 1]):
        heads_columns = len(row.filled) > 1 and any(len(below.filled) > 1 for below in rows[index + 1 :][:2])
        headings = [each for each in map(heading_of, row.filled) if each.exact or heads_columns]
        if not any(each.meaning in NAMING for each in headings):
            continue
        weight = sum(1 + each.exact for each in headings if each.meaning)
        alone_above = best == index - 1 and len(rows[index - 1].filled) == 1
        if weight > best_weight or alone_above:
            best, best_weight = index, weight
    return best
