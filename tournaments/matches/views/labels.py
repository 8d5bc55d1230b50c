"""What the pages call a match's seats."""

from tournaments.matches.models import Match

COLOURS = ("White", "Black")
OPEN_SEAT = "Open seat"


def seat_names(match: Match) -> list[str]:
    """On one screen the same player holds both seats, so each goes by its colour."""
    if match.kind == Match.Kind.SCREEN:
        return list(COLOURS)
    return [str(player) if player else OPEN_SEAT for player in match.players]
