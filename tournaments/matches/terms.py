"""What a match is played under: a copy of a preset, so that editing the preset changes no play under way."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from engine.rules.codec import Json, rules_from_json, rules_to_json
from engine.rules.rules import Goal, Rules
from engine.rules.variants import variant_named

VERSION = 1


@dataclass(frozen=True)
class TimeControl:
    """Simple delay, in seconds: `delay` is free on every move, then a reserve of `per_point` a point runs."""

    delay: int
    per_point: int


@dataclass(frozen=True)
class Terms:
    preset: str
    name: str
    rules: Rules
    clock: TimeControl | None = None
    #: A rejected resignation gives no fresh delay. In 1.0.0 it did, and its logs must replay as they ran.
    one_delay: bool = field(default=True, compare=False)

    @property
    def is_slow(self) -> bool:
        """Hours or days for each move, and no reserve. The players need never be there together."""
        return self.clock is not None and self.clock.per_point == 0

    @property
    def rated(self) -> bool:
        """Whether a result under these terms can move ratings: no variants, house set-ups or sessions."""
        standard = all(variant_named(slug).rated for slug in self.rules.games) and self.rules.start is None
        return standard and self.rules.goal is not Goal.GAMES

    def with_length(self, length: int | None) -> "Terms":
        return self if length is None else replace(self, rules=self.rules.with_length(length))

    def with_options(self, cube: bool | None = None, gammons: bool | None = None) -> "Terms":
        rules = self.rules.with_options(cube, gammons)
        return self if rules == self.rules else replace(self, name=f"{self.name} (custom)", rules=rules)

    def to_json(self) -> Json:
        return {
            "version": VERSION,
            "preset": self.preset,
            "name": self.name,
            "rules": rules_to_json(self.rules),
            "clock": asdict(self.clock) if self.clock else None,
            "one_delay": self.one_delay,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Terms":
        check_version(data["version"], VERSION)
        clock = TimeControl(**data["clock"]) if data["clock"] else None
        rules = rules_from_json(data["rules"])
        return cls(data["preset"], data["name"], rules, clock, data.get("one_delay", False))


def check_version(found: int, known: int) -> None:
    """Data from a later release is refused, never half understood."""
    if found > known:
        raise ValueError(f"This data has format version {found}. Upgrade Crawford to open it.")
