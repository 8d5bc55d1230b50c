"""Players with no account, who are entered by name and play at real boards."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from players.models import Player
from players.names import new_handle, tidy_name, validate_name
from players.refusals import Invalid


def create_unregistered(name: str) -> Player:
    return create_many_unregistered([name])[0]


def create_many_unregistered(names: Iterable[str]) -> list[Player]:
    """In the order given; all of them or none."""
    return Player.objects.bulk_create(
        [Player(username=new_handle("entrant-"), name=checked_name(name)) for name in names]
    )


def checked_name(name: str) -> str:
    name = tidy_name(name)
    if not name:
        raise Invalid("A player needs a name.", fields={"name": ["A player needs a name."]})
    try:
        validate_name(name)
    except ValidationError as error:
        raise Invalid(error.messages[0], fields={"name": error.messages}) from None
    return name
