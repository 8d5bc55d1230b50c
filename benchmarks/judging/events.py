"""Events of every format, with nothing stored."""

from random import Random

from tournaments.formats.draws import seat
from tournaments.formats.playing_on import Course
from tournaments.formats.settings import Settings

KNOCKOUT: dict[str, object] = {"format": "single_elimination"}
#: Each with the largest field that it is given.
FORMATS: dict[str, tuple[int, list[dict[str, object]]]] = {
    "single elimination": (32, [KNOCKOUT]),
    "double elimination": (24, [{"format": "double_elimination"}]),
    "consolation": (32, [{"format": "consolation"}]),
    "round robin": (10, [{"format": "round_robin"}]),
    "Swiss": (24, [{"format": "swiss"}]),
    "lives Swiss": (20, [{"format": "lives_swiss"}]),
    "continuous lives": (20, [{"format": "lives_swiss", "continuous": True}]),
    "groups, then knock-out": (16, [{"format": "round_robin", "groups": 2, "advance": 2}, KNOCKOUT]),
}


def any_event(number: int, rng: Random) -> tuple[str, Course]:
    """The formats in turn, with a field of 8 or more and matches to 3, 5 or 7."""
    name = list(FORMATS)[number % len(FORMATS)]
    most, stages = FORMATS[name]
    (first, *later), length = map(Settings.from_json, stages), rng.choice((3, 5, 7))
    return name, Course(
        (seat(first, range(rng.randint(8, most))),), tuple(later), lambda _stage, _fixture: length
    )
