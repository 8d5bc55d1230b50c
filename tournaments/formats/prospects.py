"""Whether an entry still has anything to play for in a stage."""

from collections.abc import Iterable

from tournaments.formats.fixtures import SIDE_DRAWS, Section
from tournaments.formats.settings import Format
from tournaments.formats.stage import Entry, Pairing, Stage

_NO_WAY_BACK = (*SIDE_DRAWS, Section.THIRD_PLACE)


def is_out_of_title(stage: Stage, pairings: Iterable[Pairing], entry: Entry) -> bool:
    """Knocked out, though perhaps still in a side draw. Nobody is knocked out of a round robin or a Swiss."""
    own = [pairing for pairing in pairings if entry in pairing.entries]
    losses = sum(entry in pairing.beaten for pairing in own)
    if stage.settings.format is Format.LIVES_SWISS:
        return losses >= stage.settings.lives
    for_title = [pairing for pairing in own if pairing.fixture.section not in _NO_WAY_BACK]
    return stage.settings.format.is_knockout and bool(for_title) and entry in for_title[-1].beaten


def is_knocked_out(stage: Stage, pairings: Iterable[Pairing], entry: Entry) -> bool:
    """Did not qualify for this stage, or is out of its title with no match to come in a side draw."""
    own = [pairing for pairing in pairings if entry in pairing.entries]
    if entry not in stage.seats:
        return stage.settings.format is not Format.QUALIFIER  # there, it waits for one to start
    return is_out_of_title(stage, own, entry) and all(each.decided for each in own)
