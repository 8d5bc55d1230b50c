"""Whether the database is whole, is ours alone where it must be, and can still be written."""

import shutil
import time
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from players.models import Tally
from tournaments.server.operations import troubles

#: SQLite goes on overwriting its log on a full disk, so one small write proves nothing.
ROOM_NEEDED = 16 * 2**20
SECONDS_TO_REMEMBER = 60

_full_until = 0.0


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


@cache  # which keeps the lock until the process ends
def claim() -> BaseFileLock:
    """With no Redis, a server's queue and news stay inside it, so a second would not hear of its moves."""
    database = sqlite_file() or settings.DATA_DIR / connection.settings_dict["NAME"]
    lock = FileLock(f"{database}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Another Crawford server is already running on {database.parent}. Stop it, or give this one "
            "a CRAWFORD_DATA_DIR of its own. Servers can share a database only with REDIS_URL."
        ) from None
    except OSError as error:
        raise CommandError(
            f"Cannot write in {database.parent} ({error.strerror}). It may be read-only or full."
        ) from None
    return lock


def check_not_emptied() -> None:
    """SQLite takes a file of no length for a new database, and the site would come up with nothing in it."""
    if (file := sqlite_file()) and file.exists() and not file.stat().st_size:
        raise CommandError(
            f"The database {file} is an empty file, so it may have been cut short. "
            "Run `crawford restore` on a backup, or delete the file to start afresh."
        )


def check_whole() -> None:
    """SQLite finds damage only when it reads that page, which could be in the middle of an event."""
    if sqlite_file():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            [(verdict,)] = cursor.fetchall()
        if verdict != "ok":
            raise CommandError(troubles.explain(troubles.DAMAGED, verdict.splitlines()[-1]))


def try_a_write() -> None:
    """Raises the database's own error if it takes none. The row is tidied away with the rate limits'."""
    now = timezone.now()  # SQLite skips a write that changes nothing
    row = Tally(key="health", spent=now.microsecond, expires=int(now.timestamp()) + 3600)
    Tally.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["key"], update_fields=["spent", "expires"]
    )


def note_full() -> None:
    """PostgreSQL's disk is out of sight, so a write that has failed is the only sign."""
    global _full_until
    _full_until = time.monotonic() + SECONDS_TO_REMEMBER


def is_full() -> bool:
    file = sqlite_file()
    return time.monotonic() < _full_until or bool(file and shutil.disk_usage(file.parent).free < ROOM_NEEDED)
