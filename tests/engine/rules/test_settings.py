"""Rules and positions that contradict themselves are refused with the reason."""

import pytest

from engine.notation.layout import read_layout, write_layout
from engine.rules.errors import Impossible, Unreadable
from engine.rules.position_check import check_position
from engine.rules.rules import Goal, Rules
from engine.rules.variants import VARIANTS
from tests.engine.rules.players import rules_for


@pytest.mark.parametrize(
    ("games", "settings", "field", "reason"),
    [
        ("backgammon", {"length": 0}, "length", "1 to 25"),
        ("backgammon", {"length": 26}, "length", "1 to 25"),
        ("backgammon", {"goal": Goal.SINGLE}, "length", "length of 1"),
        ("backgammon", {"cube": False, "crawford": True}, "crawford", "needs a cube"),
        ("backgammon", {"goal": Goal.GAMES, "crawford": True}, "crawford", "for matches"),
        ("backgammon", {"jacoby": True}, "jacoby", "for sessions"),
        ("backgammon", {"goal": Goal.GAMES, "jacoby": True, "gammons": False}, "jacoby", "cube and gammons"),
        ("backgammon", {"cube": False, "cube_limit": 4}, "cube_limit", "needs a cube"),
        ("backgammon", {"cube_limit": 6}, "cube_limit", "2, 4, 8"),
        ("backgammon", {"per_checker": True}, "per_checker", "not scored by the checker"),
        ("backgammon", {"start": "24:3 13:5 8:3 6:5"}, "start", "16 checkers"),
        ("backgammon", {"start": "off:15 / 6:15"}, "start", "already over"),
        ("backgammon", {"start": "bar:3 6:2 5:2 4:2 3:2 2:2 1:2"}, "start", "already over"),
        ("plakoto", {"cube": True}, "cube", "Plakoto is played without a cube"),
        ("backgammon fevga", {"cube": True}, "cube", "Fevga"),
        ("acey-deucey", {"gammons": True}, "gammons", "no gammons"),
        ("portes fevga", {"start": "24:15"}, "start", "rotation"),
    ],
)
def test_contradictory_rules(games, settings, field, reason):
    with pytest.raises(Impossible, match=reason) as refusal:
        rules_for(*games.split(), **settings)
    assert refusal.value.field == field


def test_switching_an_option_takes_its_dependants_along():
    assert Rules(cube_limit=8).with_options(cube=False) == rules_for(cube=False)
    assert rules_for(cube=False).with_options(cube=True) == Rules()
    assert not rules_for(goal=Goal.GAMES, jacoby=True).with_options(gammons=False).jacoby


def test_a_single_game_made_longer_is_a_match_and_only_sessions_end_level():
    single = rules_for(goal=Goal.SINGLE, length=1, cube=False)
    assert single.with_length(5) == rules_for(length=5, cube=False)
    assert (single.can_end_level, rules_for(goal=Goal.GAMES).can_end_level) == (False, True)


@pytest.mark.parametrize(
    ("slug", "layout", "reason"),
    [
        ("backgammon", "6:14", "14 checkers"),
        ("hypergammon", "6:3 / 6:15", "second side has 15"),
        ("backgammon", "6:15 / 19:15", "shares its 6-point"),
        ("fevga", "24:15 / 12:15", "shares its 24-point"),
        ("backgammon", "off:15", "Both sides"),
        ("backgammon", "6:14 waiting:1", "all start on the board"),
        ("acey-deucey", "off:14 waiting:1", "still wait"),
        ("plakoto", "6:14 bar:1", "nothing is hit"),
        ("backgammon", "6:14 19:1 pinned:19", "nothing is pinned"),
        ("plakoto", "6:14 9:1 pinned:9", "no checker is on top"),
        ("plakoto", "6:15 pinned:6 / 19:15", "exactly one checker"),
        ("plakoto", "24:14 6:1 pinned:6 / 24:14 19:1 pinned:19", "no checker is on top"),
        ("plakoto", "24:14 6:1 pinned:6 pinned:6 / 19:15", "once"),
    ],
)
def test_impossible_positions(slug, layout, reason):
    with pytest.raises(Impossible, match=reason):
        check_position(VARIANTS[slug], read_layout(layout))


@pytest.mark.parametrize(
    "text", ["24:2 13:5 8:3 6:5", "waiting:15", "24:14 6:1 pinned:6 / 19:12 bar:1 off:2"]
)
def test_a_layout_is_written_as_it_is_read(text):
    assert write_layout(read_layout(text)) == text
    assert read_layout(text.upper().replace(" ", ",  ").replace(":", " : ")) == read_layout(text)


@pytest.mark.parametrize("text", ["25:1", "6:5 6:5", "6", "home:2", "6:5 / 6:5 / 6:5", "6:1 " * 200])
def test_unreadable_layouts(text):
    with pytest.raises(Unreadable):
        read_layout(text)
