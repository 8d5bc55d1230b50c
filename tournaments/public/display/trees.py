"""Laying a knock-out out as trees: a column for each round, and each match level with those that feed it.

Positions are in columns and rows. The style sheet gives those their sizes, so one layout serves the
phone, the wall and paper.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from weakref import WeakKeyDictionary

from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry
from tournaments.core.names import name_in_words
from tournaments.formats.fixtures import Section, WinnerOf
from tournaments.formats.names import qualifier_name, section_name
from tournaments.formats.settings import Format
from tournaments.public.display.cards import Card
from tournaments.public.display.event import Drawn

PAGE_ROWS = 16  # what a sheet of paper or a wall holds
SCREEN_ROWS = 32
CARD_WIDTH = 0.86  # of a column, as in brackets.css


@dataclass(frozen=True)
class Column:
    name: str
    length: str
    slug: str
    cards: list[tuple[Card, float]]  # with its row


@dataclass(frozen=True)
class Panel:
    slug: str
    title: str
    draw: str  # the name of the section that it is, or is a part of
    columns: list[Column]
    rows: int
    connectors: str  # an SVG path
    winner: Entry | None

    @property
    def cards(self) -> list[Card]:
        return [card for column in self.columns for card, _row in column.cards]


#: The layout that nearly every visitor asks for, kept for as long as its reading of the stage is.
_usual: WeakKeyDictionary[Drawn, list[Panel]] = WeakKeyDictionary()


def panels(stage: Drawn, tallest: int = SCREEN_ROWS, start: str = "") -> list[Panel]:
    """A panel for each section, cut into parts if taller than `tallest`. `start` is a column's slug."""
    if start or tallest != SCREEN_ROWS:
        return _lay_out(stage, tallest, start)
    if stage not in _usual:
        _usual[stage] = _lay_out(stage, tallest, start)
    return _usual[stage]


def _lay_out(stage: Drawn, tallest: int, start: str) -> list[Panel]:
    if stage.settings.format is Format.QUALIFIER:
        return _qualifiers(stage)
    sections: dict[Section, list[Card]] = {}
    for card in stage.cards.values():
        sections.setdefault(_section(card), []).append(card)
    found: list[Panel] = []
    for section, cards in sections.items():
        first = next((index for index, card in enumerate(cards) if _column_slug(card) == start), 0)
        if shown := _worth_showing(cards[first:]):
            found += _parts(stage, section, shown, tallest)
    return found


def _qualifiers(stage: Drawn) -> list[Panel]:
    """The latest first."""
    found = []
    for group, cards in groupby(stage.cards.values(), lambda card: card.fixture.group):
        if shown := _worth_showing(list(cards)):
            found.append(
                _panel(
                    stage, f"qualifier-{group + 1}", name_in_words(qualifier_name(group)), shown, crowned=True
                )
            )
    return found[::-1]


def _section(card: Card) -> Section:
    return Section.MAIN if card.fixture.section is Section.FINAL else card.fixture.section


def _column_slug(card: Card) -> str:
    return f"{card.fixture.section}-{card.fixture.round}"


def _feeders(card: Card, among: dict[str, Card]) -> list[Card]:
    sources = card.fixture.sources
    return [among[source.key] for source in sources if isinstance(source, WinnerOf) and source.key in among]


def _worth_showing(cards: Sequence[Card]) -> dict[str, Card]:
    """A bye that no match leads to says nothing: its holder simply starts a round later."""
    shown: dict[str, Card] = {}
    for card in cards:
        needless_replay = card.fixture.section is Section.FINAL and all(card.pairing.byes)
        last_with_winner = card is cards[-1] and card.winner
        if (
            card.is_match
            or card.pairing.vacated
            or last_with_winner
            or (_feeders(card, shown) and not needless_replay)
        ):
            shown[card.fixture.key] = card
    return shown


def _parts(stage: Drawn, section: Section, cards: dict[str, Card], tallest: int) -> Iterator[Panel]:
    """While the tree is too tall, its early rounds are split off as parts that each fit a page."""
    title, number = name_in_words(section_name(stage.settings, section)), 0
    while max((heights := _heights(cards)).values()) > tallest:
        keys = list(cards)
        too_tall = _column_slug(next(card for key, card in cards.items() if heights[key] > PAGE_ROWS))
        cut = next(index for index, key in enumerate(keys) if _column_slug(cards[key]) == too_tall)
        later = {key: cards[key] for key in keys[cut:]}
        for root in (
            f for card in later.values() for f in _feeders(card, cards) if f.fixture.key not in later
        ):
            number += 1
            part = {card.fixture.key: card for card in sorted(_subtree(root, cards), key=lambda c: c.number)}
            yield _panel(
                stage,
                f"{section}-{number}",
                _("%(draw)s, part %(number)s") % {"draw": title, "number": number},
                part,
                crowned=False,
            )
        cards = later
    yield _panel(
        stage,
        section,
        _("%(draw)s, closing rounds") % {"draw": title} if number else title,
        cards,
        crowned=True,
    )


def _heights(cards: dict[str, Card]) -> dict[str, int]:
    heights: dict[str, int] = {}
    for key, card in cards.items():
        heights[key] = sum(heights[feeder.fixture.key] for feeder in _feeders(card, cards)) or 1
    return heights


def _subtree(root: Card, cards: dict[str, Card]) -> Iterator[Card]:
    yield root
    for feeder in _feeders(root, cards):
        yield from _subtree(feeder, cards)


def _panel(stage: Drawn, slug: str, title: str, cards: dict[str, Card], crowned: bool) -> Panel:
    last = next(reversed(cards.values()))
    rows: dict[str, float] = {}
    height = _place(last, cards, rows, 0)
    rounds = [list(same) for _slug, same in groupby(cards.values(), _column_slug)]
    columns = [
        Column(
            _heading(stage, same[0]),
            same[0].length,
            _column_slug(same[0]),
            [(card, rows[card.fixture.key]) for card in same],
        )
        for same in rounds
    ]
    across = {card.fixture.key: index for index, same in enumerate(rounds) for card in same}
    connectors = "".join(
        _connector(across[feeder.fixture.key], rows[feeder.fixture.key], across[key], rows[key])
        for key, card in cards.items()
        for feeder in _feeders(card, cards)
    )
    draw = name_in_words(section_name(stage.settings, _section(last)))
    return Panel(slug, title, draw, columns, height, connectors, last.winner if crowned else None)


def _heading(stage: Drawn, card: Card) -> str:
    """Under the heading "Consolation", its semi-final needs only that name."""
    name, section = (
        stage.round_names[card.fixture.section, card.fixture.round],
        section_name(stage.settings, card.fixture.section),
    )
    if card.fixture.section is Section.FINAL or name == "Upper final":
        return name_in_words(name)
    return name_in_words(name.removeprefix(section.removesuffix("bracket").strip() + " ").capitalize())


def _place(card: Card, cards: dict[str, Card], rows: dict[str, float], top: int) -> int:
    """Give rows to this match and all that lead to it, from `top` down. Returns the next free row."""
    feeders = _feeders(card, cards)
    if not feeders:
        rows[card.fixture.key] = top
        return top + 1
    for feeder in feeders:
        top = _place(feeder, cards, rows, top)
    rows[card.fixture.key] = sum(rows[feeder.fixture.key] for feeder in feeders) / len(feeders)
    return top


def _connector(from_column: int, from_row: float, to_column: int, to_row: float) -> str:
    elbow = to_column - (1 - CARD_WIDTH) / 2
    return f"M{from_column + CARD_WIDTH:g} {from_row + 0.5:g}H{elbow:g}V{to_row + 0.5:g}H{to_column}"
