"""What odds are given for, and what they are worked out from."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tournaments.formats.fixtures import Fixture, Section
from tournaments.formats.league import Ladder
from tournaments.formats.settings import Format, Settings
from tournaments.formats.stage import Entry


class Goal(NamedTuple):
    """`kind` is `title`, `prize`, `promotion` or `relegation`, or a `stage` or `round` to reach."""

    kind: str
    stage: int = 0  # from 1
    round: int = 0  # from 1. Of a double elimination: in the upper bracket, and then the final
    #: Rounds still to win after this one. None for the upper bracket, where that depends on the player.
    from_final: int | None = None


TITLE, PRIZE, PROMOTION, RELEGATION = (Goal(kind) for kind in ("title", "prize", "promotion", "relegation"))
Chances: TypeAlias = dict[Goal, dict[Entry, float]]


def no_chances() -> Chances:
    return defaultdict(lambda: defaultdict(float))


def round_goal(index: int, settings: Settings, fixture: Fixture, rounds: int) -> Goal | None:
    """What a seat in this fixture amounts to, in a knock-out whose main draw has so many rounds."""
    if fixture.section is Section.MAIN and fixture.round > 1:
        is_upper = settings.format is Format.DOUBLE_ELIMINATION
        return Goal("round", index + 1, fixture.round, None if is_upper else rounds - fixture.round)
    return (
        Goal("round", index + 1, rounds + 1, 0)
        if (fixture.section, fixture.round) == (Section.FINAL, 1)
        else None
    )


def main_rounds(fixtures: tuple[Fixture, ...]) -> int:
    return max((each.round for each in fixtures if each.section is Section.MAIN), default=0)


@dataclass(frozen=True, slots=True)
class Aims:
    """What there is to play for beside the title."""

    paid: frozenset[tuple[Section, int]] = frozenset()  # flights and places
    ladder: Ladder | None = None
    has_above: bool = False  # a division to go up to
    has_below: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    ratings: Mapping[Entry, float]
    #: By fixture key in the current stage: the first seat's chance in a match that is under way.
    under_way: Mapping[str, float] = field(default_factory=dict)
