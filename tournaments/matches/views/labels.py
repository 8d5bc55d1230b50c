"""What the pages call a match's seats."""

from tournaments.matches.models import Match

COLOURS = ("White", "Black")
OPEN_SEAT = "Open seat"


def seat_names(match: Match) -> list[str]:
    """Colours tell the seats apart where names cannot: on one screen, or between bots of one level."""
    if match.kind == Match.Kind.SCREEN:
        return list(COLOURS)
    names = [str(player) if player else OPEN_SEAT for player in match.players]
    return [f"{names[0]} ({colour})" for colour in COLOURS] if names[0] == names[1] else names
