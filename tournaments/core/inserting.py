"""One plain INSERT for thousands of rows. `bulk_create` spends several times as long preparing them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models


def insert_rows(model: type[models.Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row names the same fields by `attname`, with text, numbers, booleans, None or JSON.

    Every other field gets its default, which is worked out once.
    """
    if not rows:
        return
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    given = [field for field in fields if field.attname in rows[0]]
    rest = [field for field in fields if field.attname not in rows[0]]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in rest]
    quote, as_json = connection.ops.quote_name, connection.ops.adapt_json_value
    columns = [quote(str(field.column)) for field in (*given, *rest)]
    places = ", ".join(["%s"] * len(columns))
    names = [(field.attname, isinstance(field, models.JSONField)) for field in given]
    values = [[as_json(row[name], None) if is_json else row[name] for name, is_json in names] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES ({places})",
            [[*row, *defaults] for row in values],
        )
