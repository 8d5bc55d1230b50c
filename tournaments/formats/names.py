"""What players call the parts of a stage."""

from string import ascii_uppercase

from tournaments.formats.fixtures import Fixture, Section
from tournaments.formats.settings import Format, Settings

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


def round_name(settings: Settings, fixture: Fixture) -> str:
    """A name that needs no heading above it: "Semi-final", "Lower round 3", "Consolation final"."""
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
