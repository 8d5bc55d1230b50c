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


@dataclass(frozen=True, slots=True)
class Schedule:
    """Holds copies of the presets, so that editing one never changes an event."""

    usual: Terms
    rounds: tuple[RoundTerms, ...]
    asked: Mapping[str, Any]  # what the organiser wrote, to show it again

    def terms_for(self, fixture: Fixture) -> Terms:
        covering = [rule for rule in self.rounds if rule.covers(fixture)]
        return max(covering, key=lambda rule: rule.precedence).terms if covering else self.usual

    @property
    def all_terms(self) -> list[Terms]:
        return [self.usual, *(rule.terms for rule in self.rounds)]

    def to_json(self) -> dict[str, Any]:
        rounds = [
            {"terms": r.terms.to_json(), "section": r.section, "from_final": r.from_final, "round": r.round}
            for r in self.rounds
        ]
        return {"version": VERSION, "usual": self.usual.to_json(), "rounds": rounds, "asked": self.asked}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Schedule":
        rounds = tuple(
            RoundTerms(
                Terms.from_json(rule["terms"]),
                Section(rule["section"]) if rule["section"] else None,
                rule["from_final"],
                rule["round"],
            )
            for rule in data["rounds"]
        )
        return cls(Terms.from_json(data["usual"]), rounds, data["asked"])
