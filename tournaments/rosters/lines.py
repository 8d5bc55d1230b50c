"""A roster, as reading it leaves it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.rosters import limits

QUOTED = 60  # characters of a row that a sentence repeats


@dataclass(frozen=True)
class Line:
    """One player as the list gives them."""

    row: int
    name: str
    username: str = ""
    seed: int | None = None
    mention: str = ""  # an @handle beside the name, which may be a chat's and not ours
    remark: str = ""  # what else stood there, and is no part of the name


class LeftOut(NamedTuple):
    """A row that was not taken for a player. The organiser can overrule that."""

    row: int
    text: str
    reason: str

    @classmethod
    def because(cls, sentence: str, row: int, text: str) -> "LeftOut":
        return cls(row, text, sentence % {"row": row, "text": text[:QUOTED]})


@dataclass(frozen=True)
class Roster:
    lines: tuple[Line, ...]
    guesses: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    columns: tuple[str, ...] = ()  # each one's heading, or its first cell
    name_columns: tuple[int, ...] = ()  # counted from 1

    @property
    def notes(self) -> tuple[str, ...]:
        """Whatever was guessed or skipped, so that nothing happens silently."""
        notes = [*self.guesses, *(each.reason for each in self.left_out[: limits.MAX_PROBLEMS])]
        if more := len(self.left_out[limits.MAX_PROBLEMS :]):
            sentence = ngettext("%(count)d more row was skipped.", "%(count)d more rows were skipped.", more)
            notes.append(sentence % {"count": more})
        return tuple(notes)


def above_header(row: int, text: str) -> LeftOut:
    return LeftOut.because(_("Row %(row)d (“%(text)s”) is above the header and was skipped."), row, text)


def not_a_player(row: int, text: str) -> LeftOut:
    return LeftOut.because(
        _("Row %(row)d (“%(text)s”) does not look like a player and was skipped."), row, text
    )
