"""Trees hold every match once, with none on top of another."""

from itertools import pairwise

import pytest

from tests.brackets.events import Event
from tournaments.public.display.recent import read_event
from tournaments.public.display.trees import PAGE_ROWS, panels

pytestmark = pytest.mark.django_db


def stage_of(event):
    return read_event(event.tournament.slug).stages[-1]


@pytest.mark.parametrize("entrants", [2, 3, 9, 13, 37, 128])
@pytest.mark.parametrize(
    "plan",
    [
        {"format": "double_elimination"},
        {"format": "consolation", "last_chance": True, "third_place": True},
        {"format": "consolation", "progressive": True, "last_chance": True},
    ],
)
def test_every_match_is_drawn_once_and_clear_of_the_others(plan, entrants):
    stage = stage_of(Event(entrants, plan))
    trees = panels(stage, tallest=PAGE_ROWS)
    drawn = [card.number for panel in trees for card in panel.cards if card.is_match]
    assert sorted(drawn) == [card.number for card in stage.cards.values() if card.is_match]
    for panel in trees:
        assert panel.rows <= PAGE_ROWS
        assert panel.connectors.count("M") == len(panel.cards) - 1
        for column in panel.columns:
            assert all(below - above >= 1 for above, below in pairwise(row for _, row in column.cards))


def test_a_draw_of_128_is_four_parts_and_its_closing_rounds():
    trees = panels(stage_of(Event(128)))
    assert [(panel.title, panel.rows) for panel in trees] == [
        *((f"Main draw, part {number}", 16) for number in (1, 2, 3, 4)),
        ("Main draw, closing rounds", 2),
    ]


def test_a_tree_can_start_from_a_later_round():
    (panel,) = panels(stage_of(Event(16)), start="main-3")
    assert [[row for _, row in column.cards] for column in panel.columns] == [[0, 1], [0.5]]


def test_a_replay_that_was_not_needed_is_not_drawn():
    event = Event(4, {"format": "double_elimination"})
    event.play_out()
    upper = panels(stage_of(event))[0]
    assert (upper.columns[-1].name, upper.winner.name) == ("Grand final", "P1")
