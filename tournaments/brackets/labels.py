"""What an entry is called, on a page and in the log alike."""

from players.models import Player


def entry_label(player: Player, number: int, namesake: int = 0) -> str:
    """`number` counts the player's entries. `namesake` is 0, or which player of that name they are."""
    name = str(player) if number == 1 else f"{player} ({number})"
    if not namesake:
        return name
    return f"{name} (@{player.username})" if player.user_id else f"{name} #{namesake}"
