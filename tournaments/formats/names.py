"""What players call the parts of a stage."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from string import ascii_uppercase

from tournaments.formats.fixtures import SIDE_DRAWS, Fixture, Nobody, Section, Seed
from tournaments.formats.settings import Format, Settings
from tournaments.formats.stage import Pairing, Stage

_SECTIONS = {
    Section.MAIN: "Main draw",
    Section.THIRD_PLACE: "Third place",
    Section.LOWER: "Lower bracket",
    Section.FINAL: "Grand final",
    Section.CONSOLATION: "Consolation",
    Section.LAST_CHANCE: "Last chance",
}
_CLOSING_ROUNDS = ("final", "semi-final", "quarter-final")


def section_name(settings: Settings, section: Section) -> str:
    if section is Section.MAIN and settings.format is Format.DOUBLE_ELIMINATION:
        return "Upper bracket"
    return _SECTIONS[section]


def group_name(group: int) -> str:
    """Group A to Group Z, then AA, AB and so on."""
    letters, rest = "", group + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = ascii_uppercase[letter] + letters
    return f"Group {letters}"


def qualifier_name(group: int) -> str:
    return f"Qualifier {group + 1}"


def round_name(settings: Settings, fixture: Fixture) -> str:
    """A name that needs no heading above it: "Semi-final", "Lower round 3", "Consolation final".

    It takes every later round to be played. `round_names` knows which are.
    """
    section = fixture.section
    if not settings.format.is_knockout or fixture.from_final is None:
        return f"Round {fixture.round}"
    if section is Section.THIRD_PLACE:
        return "Third-place match"
    if section is Section.FINAL:
        return "Grand final" if fixture.round == 1 else "Grand final replay"
    is_double = settings.format is Format.DOUBLE_ELIMINATION
    back = fixture.from_final - 1 if is_double else fixture.from_final
    # Where losers feed in, the field does not halve each round, so only the last has a name of its own.
    feeds_in = section is Section.LOWER or (section is Section.CONSOLATION and settings.progressive)
    name = _CLOSING_ROUNDS[back] if back < (1 if feeds_in else 3) else f"round {fixture.round}"
    if section is Section.MAIN and not is_double:
        return name.capitalize()
    return f"{section_name(settings, section).removesuffix(' bracket')} {name}"


def round_names(stage: Stage, pairings: Mapping[str, Pairing]) -> dict[tuple[Section, int], str]:
    """The name of each section's each round. Byes can empty a side draw's last rounds, so those are
    named by the matches that are left to play.
    """
    firsts = {(fixture.section, fixture.round): fixture for fixture in reversed(stage.fixtures)}
    if stage.settings.format is Format.CONSOLATION:
        matches = _matches_to_play(stage, pairings)
        for section in SIDE_DRAWS:
            left = 0
            for key in sorted((key for key in firsts if key[0] is section), reverse=True):
                if matches[key]:
                    left = max(left, (matches[key] - 1).bit_length())
                    firsts[key] = replace(firsts[key], from_final=left)
                    left += 1
                elif matches[section]:
                    firsts[key] = replace(firsts[key], from_final=len(_CLOSING_ROUNDS))
    return {key: round_name(stage.settings, fixture) for key, fixture in firsts.items()}


def _matches_to_play(stage: Stage, pairings: Mapping[str, Pairing]) -> Counter[object]:
    """How many fixtures have, or may yet have, two players: by section and round, and by section."""
    matches: Counter[object] = Counter()
    has_willing: dict[str, bool] = {}  # holds, or may come to hold, someone who wants the last chance
    for key, pairing in pairings.items():
        fixture = pairing.fixture
        willing = [
            entry in stage.last_chance
            if entry is not None or is_bye or isinstance(source, Seed | Nobody)
            else has_willing[source.key]
            for entry, is_bye, source in zip(pairing.entries, pairing.byes, fixture.sources, strict=True)
        ]
        has_willing[key] = any(willing)
        is_in_doubt = fixture.section is Section.LAST_CHANCE and not all(willing)
        if not (any(pairing.byes) or is_in_doubt):
            matches.update([(fixture.section, fixture.round), fixture.section])
    return matches
