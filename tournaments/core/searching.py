"""Finding names in the database whatever their case or accents, which SQLite cannot do by itself."""

from typing import Any

from django.contrib import admin
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from tournaments.core.folding import fold


class FoldedName(models.TextField[str, str]):
    """The row's `name`, folded. `save` and `bulk_create` fill it in; `update` must be given it."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        setattr(model_instance, self.attname, folded := fold(model_instance.serializable_value("name")))
        return folded


def holds_words(column: str, text: str) -> Q:
    """A `FoldedName` that holds every word of `text`, in any order."""
    return Q(*((f"{column}__contains", word) for word in fold(text).split()))


class FoldedSearch(admin.ModelAdmin[Any]):
    """For a list whose `search_fields` name a `FoldedName`."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, fold(search_term))


def fold_stored_names(rows: QuerySet[Any]) -> None:
    """For the migration that adds a `FoldedName`."""
    named = [rows.model(pk=pk, folded=fold(name)) for pk, name in rows.values_list("pk", "name")]
    rows.bulk_update(named, ["folded"], batch_size=500)
