"""What is wrong with a database, told from the error that it raised, and what its operator can do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.core.management import CommandError
from django.db import InterfaceError, OperationalError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing


class Trouble(NamedTuple):
    #: As `/healthz` gives it.
    name: str
    advice: str


UNREACHABLE = Trouble(
    "unreachable", "Cannot reach the database {where}, or it refused a statement ({error})."
)
FULL = Trouble("full", "The disk of the database {where} is full ({error}). Make room on it.")
FAILING = Trouble(
    "failing", "The disk of the database {where} failed ({error}). It may be full, or over a quota."
)
READ_ONLY = Trouble(
    "read_only",
    "The database {where} is read-only ({error}). Crawford must be able to write to it and, with SQLite, "
    "to its folder.",
)
DAMAGED = Trouble(
    "damaged",
    "The database {where} is damaged or cut short ({error}). Keep it, and run `crawford restore` on a "
    "backup with a new CRAWFORD_DATA_DIR or DATABASE_URL.",
)
UNOPENED = Trouble(
    "unreachable",
    "Cannot open the database {where} ({error}). Its folder must exist, and must not be read-only.",
)

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: UNOPENED,
}
_POSTGRES = {"53100": FULL, "58030": FAILING, "25006": READ_ONLY, "XX001": DAMAGED, "XX002": DAMAGED}


def behind(error: BaseException) -> Trouble | None:
    """None when the fault is not the database's."""
    cause = error.__cause__
    primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    known = _SQLITE.get(primary_code) or _POSTGRES.get(getattr(cause, "sqlstate", ""))
    return known or (UNREACHABLE if isinstance(error, OperationalError | InterfaceError) else None)


def explain(trouble: Trouble, error: object) -> str:
    return trouble.advice.format(where=connection.settings_dict["NAME"], error=str(error).strip())


@contextmanager
def explained() -> Iterator[None]:
    """For commands."""
    try:
        yield
    except Exception as error:
        # Django wraps a failure to make its table of migrations in an error of its own.
        source = error.__context__ if isinstance(error, MigrationSchemaMissing) else error
        if source and (trouble := behind(source)):
            raise CommandError(explain(trouble, source)) from None
        raise
