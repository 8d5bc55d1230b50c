"""What the pages call a match's seats."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.matches.models import Match
from tournaments.matches.naming import labels_of
from tournaments.matches.wording import colours


def seat_names(matches: Sequence[Match]) -> dict[int, list[str]]:
    """Both seats' names, by match."""
    labels = labels_of(matches)
    return {match.pk: labels.get(match.pk) or _own_names(match) for match in matches}


def _own_names(match: Match) -> list[str]:
    """Colours tell the seats apart where names cannot: on one screen, or between namesakes."""
    if match.kind == Match.Kind.SCREEN:
        return list(colours())
    names = [str(player) if player else _("Open seat") for player in match.players]
    return [f"{names[0]} ({colour})" for colour in colours()] if names[0] == names[1] else names
