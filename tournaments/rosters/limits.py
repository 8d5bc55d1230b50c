"""How large a roster, or another table, may be. Anything past a limit is refused before it costs much."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.numbers import grouped
from tournaments.core.refusals import Invalid, TooLarge

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 8_000_000  # a workbook is a zip archive, and a small one can unpack to gigabytes
MAX_PLAYERS = 4096
MAX_ROWS = 20_000  # blank ones included
MAX_COLUMNS = 100
MAX_SHEETS = 50
MAX_PROBLEMS = 20  # listed in one answer


class Bounds(NamedTuple):
    size: int
    unpacked: int
    rows: int
    columns: int


ROSTER = Bounds(MAX_BYTES, MAX_UNPACKED_BYTES, MAX_ROWS, MAX_COLUMNS)


def unreadable(detail: str) -> Invalid:
    return Invalid(detail, code="unreadable_roster")


def refuse_rows(problems: Sequence[str]) -> Invalid:
    """One refusal for all bad rows, so that the organiser can mend them in one go."""
    listed = list(problems[:MAX_PROBLEMS])
    if more := len(problems) - len(listed):
        listed.append(
            ngettext("%(count)d more row has a problem.", "%(count)d more rows have problems.", more)
            % {"count": more}
        )
    return Invalid(" ".join(listed), code="unreadable_roster", fields={"rows": listed})


def too_large(detail: str) -> TooLarge:
    return TooLarge(detail, code="roster_too_large")


def check_size(size: int, bounds: Bounds = ROSTER) -> None:
    if size > bounds.size:
        raise too_large(_("A list can be at most %(most)d MB.") % {"most": bounds.size // 1_000_000})


def check_row_count(count: int, bounds: Bounds = ROSTER) -> None:
    if count > bounds.rows:
        raise too_large(
            _("A list can have at most %(most)s rows, blank ones included.") % {"most": grouped(bounds.rows)}
        )
