"""The bots' levels: which evaluator, how much noise, and how far ahead."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.bots import evaluators, sage
from engine.bots.thinker import Sieve
from engine.rules.rules import Rules
from engine.rules.variant import Variant
from engine.rules.variants import variant_named
from engine.rules.words import gettext_noop


@dataclass(frozen=True)
class Level:
    slug: str
    name: str
    description: str
    #: The standard deviation of the error that it adds to each play's equity.
    noise: float = 0.0
    sieves: tuple[Sieve, ...] = ()
    uses_sage: bool = False
    #: It offers to resign a race that no dice can save.
    resigns: bool = False

    def plays(self, variant: Variant) -> bool:
        return sage.plays(variant) if self.uses_sage else evaluators.teacher_of(variant) is not None

    def evaluator(self, variant: Variant) -> evaluators.Evaluator:
        return evaluators.open_sage(variant) if self.uses_sage else evaluators.own_network(variant)


_LEVELS = (
    Level("easy", gettext_noop("Easy"), gettext_noop("Plays loosely. A beginner can beat it."), noise=0.17),
    Level(
        "normal", gettext_noop("Normal"), gettext_noop("A club player who slips now and then."), noise=0.085
    ),
    Level(
        "hard",
        gettext_noop("Hard"),
        gettext_noop("Looks ahead over all your rolls."),
        sieves=(Sieve(5, 0.1),),
        resigns=True,
    ),
    Level(
        "expert",
        gettext_noop("Expert"),
        gettext_noop("World class: Open Sage, looking two rolls ahead."),
        sieves=(Sieve(6, 0.12), Sieve(3, 0.025)),
        uses_sage=True,
        resigns=True,
    ),
)
LEVELS: Mapping[str, Level] = {level.slug: level for level in _LEVELS}


def offered(level: str, rules: Rules) -> bool:
    """Whether this installation has that level for every game of a match."""
    return level in LEVELS and all(LEVELS[level].plays(variant_named(slug)) for slug in rules.games)
