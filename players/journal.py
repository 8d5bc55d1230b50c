"""Moves rows from one player to another, and writes down each step so that it can be taken back.

It follows every foreign key to `Player`, so a new table cannot be forgotten. A model names the keys that
must not move in `STAYS_IN_MERGE`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, Self

from django.apps import apps
from django.core import serializers
from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, ManyToOneRel, Model, QuerySet
from django.utils.translation import gettext as _

from players.models import Player
from tournaments.core.refusals import Conflict

VERSION = 1
BATCH = 500

Key = ForeignKey[Any, Any]


def keys_to(model: type[Model]) -> list[Key]:
    relations = model._meta.get_fields(include_hidden=True)
    return [relation.field for relation in relations if isinstance(relation, ManyToOneRel)]


def moving_keys() -> list[Key]:
    return [key for key in keys_to(Player) if key.name not in getattr(key.model, "STAYS_IN_MERGE", ())]


def rows_of(key: Key, row: Model) -> QuerySet[Any]:
    return key.model._base_manager.filter(**{key.name: row})


def have_met(one: Player, other: Player) -> bool:
    """Whether any row names both, as a match or a result does."""
    return any(
        first.model is second.model and rows_of(first, one).filter(**{second.name: other}).exists()
        for first, second in permutations(moving_keys(), 2)
    )


@dataclass
class Journal:
    #: The ids that were moved, by `app.model.field`.
    moved: dict[str, list[Any]] = field(default_factory=dict)
    #: Rows that the other player had already, as Django serializes them.
    set_aside: list[Any] = field(default_factory=list)
    #: `[model, id, column, before, after]`
    changed: list[list[Any]] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **vars(self)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        if data["version"] > VERSION:
            raise Conflict(_("A later release of Crawford made this merge. Upgrade first."))
        return cls(data["moved"], data["set_aside"], data["changed"])

    def ids(self, model: type[Model], name: str) -> list[Any]:
        return self.moved.get(f"{model._meta.label_lower}.{name}", [])

    def change(self, row: Model, **values: str | int | None) -> None:
        for name, value in values.items():
            if (before := getattr(row, name)) != value:
                self.changed.append([row._meta.label_lower, row.pk, name, before, value])
        type(row)._base_manager.filter(pk=row.pk).update(**values)

    def move_all(self, record: Player, into: Player) -> None:
        for key in moving_keys():
            if ids := list(rows_of(key, record).values_list("pk", flat=True)):
                if not _moves(rows_of(key, record), key, into):
                    ids = [pk for pk in ids if self._move_or_set_aside(key, pk, into)]
                label = f"{key.model._meta.label_lower}.{key.name}"
                self.moved[label] = [into.pk] if ids and key.primary_key else ids

    def take_back(self, record: Player, into: Player) -> None:
        """A row that has since been deleted, edited or given to a third player is left as it is now."""
        for label, ids in self.moved.items():
            model, _dot, name = label.rpartition(".")
            for some in in_batches(ids):
                _table(model).filter(pk__in=some, **{name: into}).update(**{name: record})
        for stored in serializers.deserialize("python", self.set_aside, ignorenonexistent=True):
            if _has_its_parents(stored.object):
                stored.save()
        for model, pk, name, before, after in reversed(self.changed):
            _table(model).filter(pk=pk, **{name: after}).update(**{name: before})

    def _move_or_set_aside(self, key: Key, pk: Any, into: Player) -> bool:
        rows = key.model._base_manager.filter(pk=pk)
        if _moves(rows, key, into):
            return True
        row = rows.get()
        if any(rows_of(each, row).exists() for each in keys_to(key.model)):
            detail = _("Both records have their own %(thing)s, and the two cannot be joined.")
            raise Conflict(detail % {"thing": key.model._meta.verbose_name}, "cannot_merge")
        self.set_aside += serializers.serialize("python", [row])
        rows.delete()
        return False


def in_batches(ids: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))


def _table(label: str) -> QuerySet[Any]:
    return apps.get_model(label)._base_manager.all()  # type: ignore[no-any-return]


def _moves(rows: QuerySet[Any], key: Key, into: Player) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{key.name: into})
    except IntegrityError:
        return False
    return True


def _has_its_parents(row: Model) -> bool:
    keys = [key for key in row._meta.concrete_fields if isinstance(key, ForeignKey)]
    return all(
        (pk := getattr(row, key.attname)) is None
        or _table(key.related_model._meta.label).filter(pk=pk).exists()
        for key in keys
    )
