"""Everything stored about one person, as JSON.

It follows every foreign key to the account or its player, so a new table cannot be forgotten. A model
names the columns that must stay out in `PRIVATE_FIELDS`, and any longer way to a player in `TO_PLAYER`.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Field, ManyToOneRel, Model, Q
from django.utils import timezone

from players.models import Player, User

#: A second guard for what would let a player foresee dice or take another's seat.
SECRET_WORDS = ("secret", "invite", "seed", "snapshot")
ACCOUNT_FIELDS = (
    "username",
    "email",
    "email_status",
    "wants_email",
    "is_guest",
    "is_organiser",
    "language",
    "date_joined",
    "last_login",
)


def personal_data(user: User) -> dict[str, Any]:
    records = {
        model._meta.label_lower: list(
            model._base_manager.filter(mine).order_by("pk").values(*_columns(model))
        )
        for model, mine in _tables_about(user).items()
    }
    return {
        "version": 1,
        "exported_at": timezone.now(),
        "account": {field: getattr(user, field) for field in ACCOUNT_FIELDS} | {"name": user.player.name},
        "records": {label: rows for label, rows in sorted(records.items()) if rows},
    }


def _tables_about(user: User) -> dict[type[Model], Q]:
    tables: dict[type[Model], Q] = defaultdict(Q)
    for owner in (user, user.player):
        for relation in owner._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel) and relation.related_model is not Player:
                tables[relation.related_model] |= Q(**{relation.field.name: owner})
    for model in apps.get_models():
        if path := getattr(model, "TO_PLAYER", ""):
            tables[model] |= Q(**{f"{path}__in": [user.player.pk, *user.player.side_ids()]})
    return tables


def _columns(model: type[Model]) -> Iterator[str]:
    private = getattr(model, "PRIVATE_FIELDS", ())
    for field in model._meta.concrete_fields:
        if field.name not in private and not any(word in field.name for word in SECRET_WORDS):
            yield _readable(field)


def _readable(field: "Field[Any, Any]") -> str:
    """A person by their username and an event by its slug, since a row's id tells the reader nothing."""
    if isinstance(field.related_model, type):
        for handle in ("username", "slug"):
            if hasattr(field.related_model, handle):
                return f"{field.name}__{handle}"
    return field.name
