"""Cross tables, rounds and standings, ready for a template."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.brackets.models import Entry
from tournaments.brackets.selectors.standings import lines_of
from tournaments.core.names import name_in_words
from tournaments.formats.fixtures import SIDE_DRAWS
from tournaments.formats.names import group_name, section_name
from tournaments.formats.places import Placing
from tournaments.formats.settings import TieBreak
from tournaments.formats.standings import RE_ENTERED, Standing, standings
from tournaments.public.display.cards import Card, Line
from tournaments.public.display.event import Drawn, Event

LONGEST_FORM = 12
_HEADINGS = {
    TieBreak.HEAD_TO_HEAD: "H2H",
    TieBreak.BUCHHOLZ: gettext_lazy("Buch"),
    TieBreak.BUCHHOLZ_CUT: gettext_lazy("Buch−1"),
    TieBreak.SONNEBORN_BERGER: "SB",
    TieBreak.POINT_DIFFERENCE: "+/−",
}


class Meeting(NamedTuple):
    """A match from one player's side."""

    card: Card
    own: Line
    other: Line


class Figure(NamedTuple):
    text: str
    decisive: bool


@dataclass(frozen=True)
class Place:
    entry: Entry
    standing: Standing
    mean_pr: float | None
    figures: list[Figure]
    form: list[Meeting]
    in_group: str
    why: str  # the tie-break that put them above the next, as a sentence

    @property
    def reason(self) -> str:
        """What decided the place, in words."""
        row = self.standing
        tie = _("Tied") if row.shared and not (row.note or self.in_group) else name_in_words(row.decided_by)
        note = name_in_words(row.note)
        out = self.entry.get_status_display() if self.entry.is_out else ""
        if row.disqualified or row.note == RE_ENTERED or (out and note.startswith(out)):
            return note
        return " · ".join(part for part in (note or self.in_group, tie, out) if part)

    @property
    def initials(self) -> str:
        words = self.entry.name.replace("(", "").split() or [self.entry.name]
        letters = "".join(word[0] for word in words[:3]) if len(words) > 1 else words[0][:3]
        return f"{letters}{self.entry.namesake or ''}"


@dataclass(frozen=True)
class Ranking:
    places: list[Place]
    tie_breaks: list[tuple[str, str]]  # each column's heading, and its name in full
    has_pr: bool
    has_points: bool


@dataclass(frozen=True)
class CrossTable:
    title: str
    rows: list[tuple[Place, list[list[Meeting] | None]]]  # None where a player would meet themselves


@dataclass(frozen=True)
class Round:
    number: int
    length: str
    cards: list[Card]

    @property
    def is_over(self) -> bool:
        return all(card.pairing.decided for card in self.cards)


def stage_standings(event: Event, stage: Drawn) -> list[Standing]:
    if len(event.stages) == 1:
        return [line.standing for line in event.standings]
    return standings(stage.facts, event.mean_pr)


def table(event: Event, rows: Iterable[Standing], stage: Drawn | None) -> Ranking:
    """`stage` is the one that the rows are from, or None across stages, whose figures do not compare."""
    shown = [tie_break for tie_break in stage.settings.tie_breaks if tie_break in _HEADINGS] if stage else []
    places = [
        Place(
            event.entries[row.entry],
            row,
            event.mean_pr.get(row.entry),
            [_figure(row, tie_break) for tie_break in shown],
            [m for m in meetings(event, row.entry, stage) if _counts(m.card, stage)][-LONGEST_FORM:],
            _("Place %(rank)s in %(group)s")
            % {"rank": row.group_rank, "group": name_in_words(group_name(row.group))}
            if stage and stage.settings.groups > 1
            else "",
            line.why,
        )
        for line in lines_of([row for row in rows if row.entry in event.entries], event.entries, {})
        for row in [line.standing]
    ]
    return Ranking(
        places,
        [(str(_HEADINGS[tie_break]), name_in_words(tie_break.label)) for tie_break in shown],
        bool(event.mean_pr),
        bool(stage and stage.settings.scoring),
    )


def overall_table(event: Event, rows: Iterable[Standing]) -> Ranking:
    return table(event, rows, event.stages[0] if len(event.stages) == 1 else None)


def side_draws(event: Event) -> list[tuple[str, list[tuple[Placing, Entry]]]]:
    """The places within the consolation and the last chance, under each one's name."""
    flights = groupby((each for each in event.places if each.flight in SIDE_DRAWS), attrgetter("flight"))
    return [
        (
            name_in_words(section_name(event.stages[-1].settings, flight)),
            [(each, event.entries[each.entry]) for each in placed],
        )
        for flight, placed in flights
    ]


def meetings(event: Event, entry_id: int, stage: Drawn | None = None) -> list[Meeting]:
    cards = event.cards_by_entry[entry_id]
    return [
        Meeting(c, *c.sides(entry_id)) for c in cards if stage is None or c.stored.stage_id == stage.row.pk
    ]


def cross_tables(event: Event, stage: Drawn, groups: Sequence[int]) -> list[CrossTable]:
    members: dict[int, list[Standing]] = defaultdict(list)
    for row in stage_standings(event, stage):
        members[row.group].append(row)
    return [_cross_table(event, stage, group, members[group]) for group in groups]


def rounds(stage: Drawn) -> list[Round]:
    cards: dict[int, list[Card]] = defaultdict(list)
    for card in stage.cards.values():
        cards[card.fixture.round].append(card)
    return [Round(number, cards[number][0].length, cards[number]) for number in sorted(cards)]


def current_round(all_rounds: Sequence[Round]) -> Round:
    return next((each for each in all_rounds if not each.is_over), all_rounds[-1])


def _cross_table(event: Event, stage: Drawn, group: int, rows: list[Standing]) -> CrossTable:
    def cells(entry_id: int) -> list[list[Meeting] | None]:
        against: dict[int, list[Meeting]] = defaultdict(list)
        for meeting in meetings(event, entry_id, stage):
            if meeting.other.entry:
                against[meeting.other.entry.pk].append(meeting)
        return [None if row.entry == entry_id else against[row.entry] for row in rows]

    title = name_in_words(group_name(group)) if stage.settings.groups > 1 else _("Cross table")
    return CrossTable(title, [(place, cells(place.entry.pk)) for place in table(event, rows, stage).places])


def _counts(card: Card, stage: Drawn | None) -> bool:
    is_free_win = card.winner is not None and stage is not None and stage.settings.format.is_swiss
    return bool(card.pairing.beaten) or card.pairing.is_draw or is_free_win


def _figure(row: Standing, tie_break: TieBreak) -> Figure:
    value = row.figures.get(tie_break)
    signed = tie_break is TieBreak.POINT_DIFFERENCE and value
    text = "" if value is None else f"{value:+g}".replace("-", "−") if signed else f"{value:g}"
    return Figure(text, row.decided_by == tie_break.label)
