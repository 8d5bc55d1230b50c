"""How large a roster may be. Anything past a limit is refused before it costs much."""

from tournaments.core.refusals import Invalid, TooLarge

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 8_000_000  # a workbook is a zip archive, and a small one can unpack to gigabytes
MAX_PLAYERS = 4096
MAX_ROWS = 20_000  # blank ones included
MAX_COLUMNS = 100
MAX_SHEETS = 50


def unreadable(detail: str) -> Invalid:
    return Invalid(detail, code="unreadable_roster")


def too_large(detail: str) -> TooLarge:
    return TooLarge(detail, code="roster_too_large")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"A roster can be at most {MAX_BYTES // 1_000_000} MB.")


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise too_large(f"A roster can have at most {MAX_ROWS:,} rows, blank ones included.")
