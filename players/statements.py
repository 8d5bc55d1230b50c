"""The statements that every move makes, without the cost of the ORM building each anew.

Django spends longer writing a query than running it, and that would be nearly half of a move's CPU. Columns,
joins and conversions still come from the models, so these follow any migration. `Lookup` leans on Django's
compiler, which is not public: use the ORM unless a profile says otherwise.

PostgreSQL, likewise, spends longer planning them than running them, so there they are prepared statements.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)

_ROWS_A_STATEMENT = 200  # older SQLite takes 999 parameters


class _Plan(NamedTuple):
    sql: str
    compiler: Any
    converters: Any
    names: list[str]
    own: slice
    related: list[Any]


class Lookup(Generic[M]):
    """`rows.filter(field=value).first()` for a unique field, with its related rows and annotations."""

    def __init__(self, rows: QuerySet[M], field: str) -> None:
        self._rows, self._field = rows, field

    def find(self, value: int | str) -> M | None:
        plan, connection = self._plan, connections[DEFAULT_DB_ALIAS]
        assert connection.in_atomic_block or not self._rows.query.select_for_update
        if isinstance(value, int) and abs(value) >= 2**63:  # SQLite cannot even compare it
            return None
        with _cursor(connection) as cursor:
            cursor.execute(plan.sql, [value])
            found = cursor.fetchall()
        for row in plan.compiler.apply_converters(found, plan.converters):
            instance = self._rows.model.from_db(DEFAULT_DB_ALIAS, plan.names, row[plan.own])
            for related in plan.related:
                related.populate(row, instance)
            for name, column in plan.compiler.annotation_col_map.items():
                setattr(instance, name, row[column])
            return instance
        return None

    @cached_property
    def _plan(self) -> _Plan:
        compiler: Any = self._rows.filter(**{self._field: 1}).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        assert len(parameters) == 1, "The value that is looked up must be the only parameter."
        columns = [column for column, _, _ in compiler.select]
        own = compiler.klass_info["select_fields"]
        return _Plan(
            sql,
            compiler,
            compiler.get_converters(columns),
            [columns[index].target.attname for index in own],
            slice(own[0], own[-1] + 1),
            # The stubs describe a later Django, where this takes one more argument.
            get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS),  # type: ignore[call-arg]
        )


def insert_and_update(added: Sequence[Model], changed: Model, names: Iterable[str]) -> None:
    """`bulk_create(added)`, then `changed.save(update_fields=names)`, for plain values.

    The added rows are of one model with an automatic key, which they are not given back.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    starts = range(0, len(added), _ROWS_A_STATEMENT)
    inserts = [_insert(added[start : start + _ROWS_A_STATEMENT], connection) for start in starts]
    sql, values = _update(changed, names, connection)
    if connection.vendor == "postgresql":  # saves a round trip
        insert, inserted = inserts.pop()
        sql, values = f"WITH added AS ({insert}) {sql}", inserted + values
    with _cursor(connection) as cursor:
        for statement in (*inserts, (sql, values)):
            cursor.execute(*statement)


def _insert(rows: Sequence[Model], connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = f"({', '.join(['%s'] * len(fields))})"
    sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {", ".join([places] * len(rows))}'
    return sql, [value for row in rows for value in _stored(row, fields, connection)]


def _update(row: Model, names: Iterable[str], connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
    meta = row._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*_stored(row, fields, connection), row.pk]


def _cursor(connection: BaseDatabaseWrapper) -> CursorWrapper:
    """Django's own cursors write their values into the SQL, and so are never prepared."""
    cursor = connection.cursor()
    if connection.vendor == "postgresql":
        cursor.cursor = psycopg.Cursor(connection.connection)
    return cursor


def _stored(row: Model, fields: Sequence[Any], connection: BaseDatabaseWrapper) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
