"""Players with no account, who are entered by name and play at real boards."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from players.models import Player
from players.names import new_handle, tidy_name
from players.services.checks import check
from players.services.naming import rename
from tournaments.core.refusals import invalid


def create_unregistered(name: str) -> Player:
    return create_many_unregistered([name])[0]


def create_many_unregistered(names: Iterable[str]) -> list[Player]:
    """In the order given; all of them or none."""
    return Player.objects.bulk_create(
        [Player(username=new_handle("entrant-"), name=_checked(name)) for name in names]
    )


def rename_unregistered(player: Player, name: str) -> Player:
    rename(player, _checked(name))
    return player


def _checked(name: str) -> str:
    name = tidy_name(name)
    if not name:
        raise invalid("name", _("A player needs a name."))
    check(name=name)
    return name
