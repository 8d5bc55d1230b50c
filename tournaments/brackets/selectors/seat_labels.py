"""The board calls an event's players what its brackets call them."""

from collections.abc import Sequence

from tournaments.brackets.models import Pairing
from tournaments.matches.models import Match


def seat_labels(matches: Sequence[Match], **_signal: object) -> dict[int, list[str]]:
    """A file may seat the two the other way round. An entry that has changed hands names neither."""
    seated = {match.pk: [match.player0_id, match.player1_id] for match in matches}
    found = {}
    for pairing in Pairing.objects.filter(match__in=seated).select_related(
        "entry0__player", "entry1__player"
    ):
        assert pairing.match_id is not None
        for entries in (pairing.entries[::-1], pairing.entries):
            if [entry.player_id for entry in entries] == seated[pairing.match_id]:
                found[pairing.match_id] = [entry.label for entry in entries]
    return found
