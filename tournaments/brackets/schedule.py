"""Which preset and length each round of a stage is played to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tournaments.formats.fixtures import Fixture, Section
from tournaments.matches.terms import Terms

VERSION = 1

#: The keys of a stage's description that belong here, and not to its format.
KEYS = ("preset", "length", "by_round")


@dataclass(frozen=True, slots=True)
class RoundTerms:
    """Terms for one round, one section, or one round of one section."""

    terms: Terms
    section: Section | None = None
    from_final: int | None = None
    round: int | None = None

    def covers(self, fixture: Fixture) -> bool:
        """With no section named, "the final" is the one for the title, not the consolation's."""
        sections = (self.section,) if self.section else (Section.MAIN, Section.FINAL)
        return (
            fixture.section in sections
            and self.from_final in (None, fixture.from_final)
            and self.round in (None, fixture.round)
        )

    @property
    def precedence(self) -> tuple[bool, bool, bool]:
        return self.from_final is not None, self.round is not None, self.section is not None

    def to_json(self) -> dict[str, Any]:
        where = {"section": self.section, "from_final": self.from_final, "round": self.round}
        return {"terms": self.terms.to_json(), **where}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "RoundTerms":
        section = Section(data["section"]) if data["section"] else None
        return cls(Terms.from_json(data["terms"]), section, data["from_final"], data["round"])


@dataclass(frozen=True, slots=True)
class Schedule:
    """Holds copies of the presets, so that editing one never changes an event."""

    usual: Terms
    rounds: tuple[RoundTerms, ...]
    asked: Mapping[str, Any]  # what the organiser wrote, to show it again
    #: Rounds that had begun when the event took a preset's new rules, with the terms that they keep.
    begun: tuple[RoundTerms, ...] = ()

    def terms_for(self, fixture: Fixture) -> Terms:
        if kept := next((rule for rule in self.begun if rule.covers(fixture)), None):
            return kept.terms
        covering = [rule for rule in self.rounds if rule.covers(fixture)]
        return max(covering, key=lambda rule: rule.precedence).terms if covering else self.usual

    @property
    def all_terms(self) -> list[Terms]:
        return [self.usual, *(rule.terms for rule in self.rounds)]

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "usual": self.usual.to_json(),
            "rounds": [rule.to_json() for rule in self.rounds],
            "asked": self.asked,
            "begun": [rule.to_json() for rule in self.begun],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Schedule":
        rounds, begun = (tuple(map(RoundTerms.from_json, data.get(key, ()))) for key in ("rounds", "begun"))
        return cls(Terms.from_json(data["usual"]), rounds, data["asked"], begun)
