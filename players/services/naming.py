"""The one way to change what a player is called."""

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from players.models import Player


@transaction.atomic
def rename(player: Player, name: str, username: str = "") -> None:
    """The apps above this one hear of it, so that their namesakes stay apart and their pages current."""
    names = (name, username or player.username)
    if names != Player.objects.values_list("name", "username").get(pk=player.pk):
        player.name, player.username = names
        player.save(update_fields=["name", "folded", "username"])
        for step in settings.PLAYER_RENAMED_STEPS:
            import_string(step)(player)
