from players.models import Player, named
from players.refusals import Missing


def find_player(username: str) -> Player | None:
    """In any letter case. Text that is no username finds nobody."""
    return Player.objects.filter(named(username)).first()


def player_named(username: str) -> Player:
    player = find_player(username)
    if player is None:
        raise Missing("There is no player with that username.")
    return player
