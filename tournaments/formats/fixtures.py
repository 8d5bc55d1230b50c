"""A fixture says where its two players come from, never who they are."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

VERSION = 1


@dataclass(frozen=True, slots=True)
class Seed:
    """Whoever holds this seat of the draw, counted from 1. An empty seat is a bye."""

    number: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    key: str


@dataclass(frozen=True, slots=True)
class FirstLoserOf:
    """The loser of this fixture or, if it was a bye, its holder should they lose their first real match."""

    key: str


@dataclass(frozen=True, slots=True)
class WillingLoserOf:
    """The loser of this fixture, if they opted into the last chance."""

    key: str


@dataclass(frozen=True, slots=True)
class Nobody:
    """A seat that is a bye by design."""


Source: TypeAlias = Seed | WinnerOf | LoserOf | FirstLoserOf | WillingLoserOf | Nobody

_FEEDS: Mapping[str, type[WinnerOf | LoserOf | FirstLoserOf | WillingLoserOf]] = {
    "winner": WinnerOf,
    "loser": LoserOf,
    "first_loser": FirstLoserOf,
    "willing_loser": WillingLoserOf,
}
_FEED_NAMES = {feed: name for name, feed in _FEEDS.items()}


class Section(StrEnum):
    """A part of a stage that has its own rounds. Round robins and Swisses have only MAIN."""

    MAIN = "main"
    THIRD_PLACE = "third_place"
    LOWER = "lower"
    FINAL = "final"
    CONSOLATION = "consolation"
    LAST_CHANCE = "last_chance"


#: Those with a winner of their own, and no way back to the title.
SIDE_DRAWS = (Section.CONSOLATION, Section.LAST_CHANCE)


@dataclass(frozen=True, slots=True)
class Fixture:
    """`key` is unique in its stage. A stage lists a fixture after all those that feed it."""

    key: str
    section: Section
    round: int  # from 1, within the section
    from_final: int | None  # 0 is the final or last round; None where the end is not known in advance
    sources: tuple[Source, Source]
    group: int = 0  # from 0

    @property
    def feeders(self) -> tuple[str | None, str | None]:
        """The key of the fixture that fills each seat."""
        first, second = (None if isinstance(each, Seed | Nobody) else each.key for each in self.sources)
        return first, second

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "key": self.key,
            "section": self.section.value,
            "round": self.round,
            "from_final": self.from_final,
            "sources": [_write_source(source) for source in self.sources],
            "group": self.group,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Fixture":
        first, second = data["sources"]
        sources = (_read_source(first), _read_source(second))
        section = Section(data["section"])
        return cls(data["key"], section, data["round"], data["from_final"], sources, data["group"])


def _write_source(source: Source) -> list[str | int]:
    if isinstance(source, Seed):
        return ["seed", source.number]
    if isinstance(source, Nobody):
        return ["nobody"]
    return [_FEED_NAMES[type(source)], source.key]


def _read_source(data: list[Any]) -> Source:
    if data[0] == "seed":
        return Seed(data[1])
    return Nobody() if data[0] == "nobody" else _FEEDS[data[0]](data[1])
