"""The positions on the rules page. The engine reads each play, so the page cannot show an illegal one."""

from dataclasses import dataclass
from functools import cached_property

from engine.notation.plays import read_play
from engine.rules.errors import Illegal
from engine.rules.position import Position, Roll, Side, Step
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS


@dataclass(frozen=True)
class Example:
    variant: Variant
    position: Position
    dice: Roll | None = None
    play: str = ""
    #: A play that the rules forbid here.
    mistake: str = ""
    cube: int | None = None
    cube_owner: int | None = None

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return self._read(self.play) if self.play else ()

    @property
    def refusal(self) -> str:
        """What the board would answer to the mistake, in the reader's language."""
        try:
            self._read(self.mistake)
        except Illegal as error:
            return str(error)
        raise ValueError(f"{self.mistake} is legal.")

    def _read(self, play: str) -> tuple[Step, ...]:
        assert self.dice
        return read_play(play, self.variant, self.position, self.dice).steps


BACKGAMMON, ACEY_DEUCEY = VARIANTS["backgammon"], VARIANTS["acey-deucey"]
PLAKOTO, FEVGA = VARIANTS["plakoto"], VARIANTS["fevga"]
ALL_OFF = Side.of({}, off=15)

EXAMPLES = {
    **{slug.replace("-", "_"): Example(variant, variant.position) for slug, variant in VARIANTS.items()},
    "opening": Example(BACKGAMMON, BACKGAMMON.position, (3, 1), "8/5 6/5"),
    "hit": Example(
        BACKGAMMON, (BACKGAMMON.start, Side.of({24: 1, 18: 1, 13: 4, 9: 1, 8: 3, 6: 5})), (6, 1), "13/7* 8/7"
    ),
    "enter": Example(
        BACKGAMMON,
        (Side.of({24: 1, 13: 5, 8: 3, 6: 5}, bar=1), Side.of({24: 2, 13: 4, 8: 2, 6: 3, 5: 2, 4: 2})),
        (6, 2),
        "bar/23 24/18",
        mistake="13/7 13/11",
    ),
    "higher_die": Example(
        BACKGAMMON,
        (Side.of({24: 1, 4: 4, 3: 4, 2: 3, 1: 3}), Side.of({12: 3, 8: 3, 5: 3, 4: 3, 3: 3})),
        (6, 5),
        "24/18",
        mistake="24/19",
    ),
    "bear_off": Example(
        BACKGAMMON,
        (Side.of({5: 1, 2: 1}, off=13), Side.of({4: 2, 3: 2, 2: 2}, off=9)),
        (4, 2),
        "5/1 2/off",
    ),
    "gammon": Example(BACKGAMMON, (ALL_OFF, Side.of({9: 1, 6: 5, 5: 4, 4: 3, 3: 2}))),
    "triple": Example(BACKGAMMON, (ALL_OFF, Side.of({22: 1, 6: 5, 5: 4, 4: 3, 3: 2}))),
    "cube": Example(
        BACKGAMMON,
        (
            Side.of({10: 1, 8: 2, 6: 4, 5: 3, 4: 3, 3: 2}),
            Side.of({12: 1, 9: 2, 7: 2, 6: 3, 5: 3, 4: 2, 3: 2}),
        ),
        cube=2,
        cube_owner=1,
    ),
    "one_two": Example(
        ACEY_DEUCEY,
        (Side.of({20: 2, 16: 1}, waiting=12), Side.of({21: 2, 19: 2}, waiting=11)),
        (2, 1),
        "bar/23 16/15",
    ),
    "pin": Example(
        PLAKOTO,
        (Side.of({24: 10, 19: 2, 14: 2, 8: 1}), Side.of({24: 10, 20: 2, 17: 1, 15: 2}, pinned=(17,))),
    ),
    "mother": Example(
        PLAKOTO,
        (
            Side.of({18: 3, 16: 3, 14: 4, 12: 4, 1: 1}),
            Side.of({24: 1, 20: 4, 19: 4, 17: 3, 15: 3}, pinned=(24,)),
        ),
    ),
    "first_checker": Example(FEVGA, FEVGA.position, (6, 5), "24/19 19/13", mistake="24/18 24/19"),
    "wall": Example(
        FEVGA,
        (Side.of({24: 7, 15: 1, 14: 1, 11: 1, 10: 1, 9: 2, 8: 1, 7: 1}), FEVGA.start),
        (3, 1),
        mistake="9/6 15/14",
    ),
}
