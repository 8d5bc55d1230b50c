"""What an event's players earn towards a season."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tournaments.formats.settings import MAX_POINTS, Impossible, is_number
from tournaments.formats.words import gettext as _
from tournaments.formats.words import grouped

MAX_PLACES = 256
MAX_BEST = 1000

WIN_BY: Mapping[str, Callable[[int], float]] = {
    "flat": lambda _: 1,
    "length": float,
    "root_length": math.sqrt,
}
PLACES_BY: Mapping[str, Callable[[int], float]] = {
    "flat": lambda _: 1,
    "field": float,
    "log2_field": math.log2,
}


class Earning(NamedTuple):
    """One player's points from one event, after its weight."""

    attend: float
    wins: float
    place: float

    @property
    def total(self) -> float:
        return self.attend + self.wins + self.place


@dataclass(frozen=True, slots=True)
class Scheme:
    attend: float = 0
    win: float = 0
    win_by: str = "flat"
    places: tuple[float, ...] = ()
    places_by: str = "flat"
    best: int | None = None  # only so many of a player's events count

    def earning(
        self, lengths_won: Iterable[int], place: int, sharers: int, field: int, weight: float
    ) -> Earning:
        """`sharers` hold `place` together, and so share the points of as many places."""
        wins = sum(self.win * WIN_BY[self.win_by](length) for length in lengths_won)
        placed = (
            sum(self.places[place - 1 : place - 1 + sharers]) / sharers * PLACES_BY[self.places_by](field)
        )
        return Earning(self.attend * weight, wins * weight, placed * weight)

    def counted(self, totals: Sequence[float]) -> list[bool]:
        """Which of a player's events count. Of two equal ones, the earlier does."""
        kept = set(sorted(range(len(totals)), key=lambda index: -totals[index])[: self.best])
        return [index in kept for index in range(len(totals))]

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"places": list(self.places)}

    @classmethod
    def from_json(cls, data: object) -> "Scheme":
        """A null is the same as leaving a key out."""
        keys = asdict(cls()).keys()
        if not isinstance(data, Mapping) or not data.keys() <= keys:
            raise Impossible(_("Give an object with any of: %(choices)s.") % {"choices": ", ".join(keys)})
        given = {name: value for name, value in data.items() if value is not None}
        places = given.setdefault("places", [])
        if not isinstance(places, list | tuple) or len(places) > MAX_PLACES:
            raise Impossible((_("Give a list of at most %(most)s.") % {"most": MAX_PLACES}), "places")
        given["places"] = tuple(places)
        scheme = cls(**given)
        for name, figures in (("attend", [scheme.attend]), ("win", [scheme.win]), ("places", places)):
            if not all(is_number(figure, MAX_POINTS) for figure in figures):
                raise Impossible(
                    (_("Points are numbers from 0 to %(most)s.") % {"most": grouped(MAX_POINTS)}), name
                )
        for name, choices in (("win_by", WIN_BY), ("places_by", PLACES_BY)):
            if getattr(scheme, name) not in tuple(choices):
                raise Impossible(
                    (
                        _("'%(name)s' must be one of: %(choices)s.")
                        % {"name": name, "choices": ", ".join(choices)}
                    ),
                    name,
                )
        if scheme.best is not None and (type(scheme.best) is not int or not 1 <= scheme.best <= MAX_BEST):
            raise Impossible(
                (_("'best' must be a whole number from 1 to %(most)s.") % {"most": grouped(MAX_BEST)}), "best"
            )
        return scheme
