"""A backup that SQLite and PostgreSQL can both write and read, and that later releases can restore.

The file is gzipped JSON, one value a line: a header that names the migrations applied, then for each
table an object with its columns, followed by an array for each row. Restoring migrates an empty database
to exactly that point, fills it, and migrates on.
"""

import base64
import gzip
import itertools
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import Model
from django.utils.duration import duration_string

KIND = "crawford-backup"
VERSION = 1
ROWS_A_BATCH = 2000
#: A database with a row in any of these is in use. All else in a new one comes from its migrations.
SIGNS_OF_USE = ("players_user", "matches_match", "brackets_tournament")

Tables = dict[str, type[Model]]
Migrations = list[tuple[str, str]]


def write(file: Path) -> int:
    """Back up one instant of a database that may be in use, and return the number of rows."""
    draft = file.with_name(f"{file.name}.partial")
    rows = 0
    with _snapshot(), open(draft, "wb", opener=_private) as raw:
        executor = MigrationExecutor(connection)
        applied = sorted(executor.loader.applied_migrations)
        if not applied:
            draft.unlink()
            raise CommandError("This database is empty. Check DATABASE_URL and CRAWFORD_DATA_DIR.")
        _check_known(applied, executor, "This database")
        tables = _tables(executor.loader.project_state(applied))
        with gzip.open(raw, "wt", encoding="ascii", compresslevel=6) as out:
            print(json.dumps({"kind": KIND, "version": VERSION, "migrations": applied}), file=out)
            for line in _lines(tables):
                print(json.dumps(line, default=_as_text, separators=(",", ":")), file=out)
                rows += isinstance(line, tuple)
        raw.flush()
        os.fsync(raw.fileno())
    draft.replace(file)  # so that a failed backup never takes the place of a good one
    return rows


def restore(file: Path) -> int:
    """Fill a database that is not in use from a backup, and return the number of rows."""
    applied = _verified_migrations(file)
    _check_known(applied, MigrationExecutor(connection), str(file))
    _clear_unused_database()
    executor = MigrationExecutor(connection)
    newest = [node for node in applied if not _has_successor(node, applied, executor)]
    tables = _tables(executor.migrate(newest))
    with transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
        rows = _fill(tables, itertools.islice(_read(file), 1, None))
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    call_command("migrate", interactive=False, verbosity=0)
    return rows


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)  # it holds password hashes, addresses and dice secrets


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction. `atomic` would take SQLite's write lock, and stop play meanwhile."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _tables(state: ProjectState) -> Tables:
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def _lines(tables: Tables) -> Iterator[object]:
    for table, model in tables.items():
        columns = [field.attname for field in model._meta.concrete_fields if not field.generated]
        yield {"table": table, "columns": columns}
        rows = model._base_manager.order_by("pk").values_list(*columns)
        key = columns.index(model._meta.pk.attname)
        batch = list(rows[:ROWS_A_BATCH])
        while batch:  # with no server-side cursor, one query would hold the whole table in memory
            yield from batch
            batch = list(rows.filter(pk__gt=batch[-1][key])[:ROWS_A_BATCH])


def _as_text(value: object) -> str:
    """The forms that a field's `to_python` reads back. Django's own encoder would drop microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def _read(file: Path) -> Iterator[Any]:
    with gzip.open(file, "rt", encoding="ascii") as lines:
        yield from map(json.loads, lines)


def _verified_migrations(file: Path) -> Migrations:
    """Read the file to its checksum before anything is touched."""
    try:
        lines = _read(file)
        header = next(lines, None)
        if not isinstance(header, dict) or header.get("kind") != KIND:
            raise CommandError(f"{file} is not a Crawford backup.")
        if header["version"] > VERSION:
            raise CommandError(f"{file} comes from a later release of Crawford. Upgrade first.")
        for _ in lines:
            pass
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise CommandError(f"{file} is damaged, or is not a Crawford backup ({error}).") from None
    return [(app, name) for app, name in header["migrations"]]


def _check_known(applied: Migrations, executor: MigrationExecutor, subject: str) -> None:
    if not set(applied) <= set(executor.loader.graph.nodes):
        raise CommandError(f"{subject} comes from a later release of Crawford. Upgrade first.")


def _has_successor(node: tuple[str, str], applied: Migrations, executor: MigrationExecutor) -> bool:
    return any(child.key in applied for child in executor.loader.graph.node_map[node].children)


def _clear_unused_database() -> None:
    """Drops only Crawford's own tables, and only when nobody has put anything in them."""
    executor = MigrationExecutor(connection)
    ours = {*_tables(executor.loader.project_state()), "django_migrations"}
    present = [table for table in connection.introspection.table_names() if table in ours]
    with connection.cursor() as cursor:
        for table in set(SIGNS_OF_USE).intersection(present):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise CommandError(
                    "This database is in use, and nothing was changed. "
                    "Restore into a new CRAWFORD_DATA_DIR or an empty PostgreSQL database."
                )
    with connection.schema_editor() as editor:
        for table in present:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _fill(tables: Tables, lines: Iterator[Any]) -> int:
    count = 0
    heading: dict[str, Any] = {}
    for is_heading, group in itertools.groupby(lines, key=lambda line: isinstance(line, dict)):
        if is_heading:
            *_, heading = group  # the ones before it head empty tables
        else:
            while batch := list(itertools.islice(group, ROWS_A_BATCH)):
                _insert(tables[heading["table"]], heading["columns"], batch)
                count += len(batch)
    return count


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """Plain SQL, since the ORM would stamp `auto_now` columns with the present."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[column] for column in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    values = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)
