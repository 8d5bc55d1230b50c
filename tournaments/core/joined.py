"""`select_related` for a raw query. Writing a wide join's SQL anew costs the ORM a third of a move's CPU."""

from datetime import UTC, datetime
from typing import Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Joined(Generic[M]):
    """The row of `model` that a query joins as `alias`. Its fields must be numbers, text or instants."""

    def __init__(self, model: type[M], alias: str) -> None:
        self._model = model
        self._names = [field.attname for field in model._meta.fields]
        self._labels = [f"{alias}__{name}" for name in self._names]
        self.columns = ", ".join(f'{alias}."{name}" AS {alias}__{name}' for name in self._names)

    def of(self, row: Model) -> M | None:
        values = [_aware(vars(row).pop(label)) for label in self._labels]
        return None if values[0] is None else self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


def _aware(value: object) -> object:
    """SQLite holds instants in UTC, and does not say so."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
