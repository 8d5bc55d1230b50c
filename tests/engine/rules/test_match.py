"""The cube, scoring, resignations and the course of a match."""

import pytest

from engine.rules import referee
from engine.rules.actions import MAX_REJECTED
from engine.rules.dice import Dice, commitment
from engine.rules.errors import Illegal, NotNow, OutOfTurn
from engine.rules.rules import Goal
from tests.engine.rules.players import Scripted, rules_for

#: Seat 0 needs one more turn to win a gammon.
GAMMONISH = "1:3 off:12 / 13:15"


def opened(rules=None, **options):
    """Seat 0 has played the opening 3-1."""
    return Scripted(rules or rules_for(length=7), (3, 1), **options).act("8/5 6/5")


def gammon(rules, doubled=False):
    match = Scripted(rules, (2, 1), (2, 1), (6, 5)).act("1/off(2)")
    if doubled:
        match.act("double").act("take")
    if "roll" in match.choices:
        match.act("roll")
    match.act("13/10")
    return (match.act("roll") if "roll" in match.choices else match).act("1/off").state


def test_the_higher_opening_die_starts_with_both_and_a_tie_is_rolled_again():
    match = Scripted(rules_for(), (4, 4), (2, 5))
    assert match.happened == ["game_started", "opening_roll", "opening_roll"]
    assert (match.state.to_act, match.game.dice, match.state.rolls) == (1, (2, 5), 2)
    assert "double" not in match.choices


def test_the_published_dice_example():
    secret = bytes(range(32))
    assert commitment(secret).startswith("630dcd29") and commitment(secret).endswith("1bd710dd")
    assert [Dice(secret, ("00ff", "a1"))(n) for n in range(5)] == [(1, 1), (2, 1), (2, 5), (1, 6), (5, 6)]
    assert secret.hex() not in repr(Dice(secret)) and "secret" not in repr(Dice(secret))


def test_a_take_owns_the_cube_and_the_doubler_is_rolled_for():
    match = opened().act("double")
    assert match.choices == ["take", "drop", "forfeit"]
    assert match.act("take").happened == ["take", "roll"]
    assert (match.game.cube, match.state.to_act) == ((2, 0), 1)
    with pytest.raises(NotNow, match="owns the cube"):
        match.act("double")


def test_a_drop_loses_the_value_before_the_double():
    match = opened().act("double").act("drop")
    assert (match.state.score, match.game.number, match.game.cube) == ((0, 1), 2, (1, None))


def test_an_offer_cannot_be_withdrawn_or_rolled_past():
    match = opened().act("double")
    with pytest.raises(OutOfTurn):
        match.act("roll", seat=1)
    with pytest.raises(NotNow, match="take or drop"):
        match.act("roll")


@pytest.mark.parametrize(("limit", "reached"), [(4, 4), (None, 256)])
def test_the_cube_passes_64_unless_a_preset_limits_it(limit, reached):
    start = "24:15"
    match = Scripted(rules_for(goal=Goal.GAMES, cube_limit=limit, start=start), *[(2, 1)] * 12)
    for _ in range(8):
        match.act("24/21")
        if "double" in match.choices:
            match.act("double").act("take")
    assert match.game.cube.value == reached


def test_no_doubling_in_the_crawford_game_alone():
    match = opened(score=(5, 0)).act("resign", value=1).act("accept")
    assert (match.state.score, match.game.crawford) == ((6, 0), True)
    match.rolls[match.state.rolls :] = [(2, 1)] * 2
    while match.state.to_act != 0:
        match.act(match.any_move())
    with pytest.raises(NotNow, match="Crawford"):
        match.act("double")
    match.rolls[match.state.rolls :] = [(3, 1)]
    match.act("resign", value=1).act("accept")
    assert (match.state.score, match.game.crawford) == ((6, 1), False)
    assert "double" in match.act("8/5 6/5").choices


def test_a_match_without_the_crawford_rule_has_no_such_game():
    assert "double" in opened(rules_for(length=7, crawford=False), score=(6, 0)).choices


@pytest.mark.parametrize(("length", "score"), [(1, (0, 0)), (7, (0, 6))])
def test_a_dead_cube_is_not_offered(length, score):
    match = opened(rules_for(length=length, crawford=False), score=score)
    assert match.happened == ["move", "roll"]
    with pytest.raises(NotNow, match="dead"):
        match.act("double")


@pytest.mark.parametrize(
    ("settings", "doubled", "points", "score"),
    [
        ({"length": 7}, False, 2, 2),
        ({"length": 7}, True, 4, 4),
        ({"length": 3}, True, 4, 3),
        ({"length": 7, "gammons": False}, True, 2, 2),
        ({"goal": Goal.GAMES, "jacoby": True}, False, 1, 1),
        ({"goal": Goal.GAMES, "jacoby": True}, True, 4, 4),
        ({"goal": Goal.SINGLE, "length": 1, "cube": False}, False, 2, 2),
    ],
)
def test_what_a_gammon_scores(settings, doubled, points, score):
    state = gammon(rules_for(start=GAMMONISH, **settings), doubled)
    assert (state.last_game.points, state.score) == (points, (score, 0))


def test_a_resignation_ends_only_its_game_at_the_cubes_value():
    match = opened(score=(0, 5), rules=rules_for(length=9)).act("double").act("take")
    assert match.act("resign", value=1).act("accept").state.score == (2, 5)
    assert not match.state.over


def test_a_rejected_resignation_leaves_the_turn_as_it_was():
    match = Scripted(rules_for(), (3, 1))
    for _ in range(MAX_REJECTED):
        assert match.act("resign", value=2).choices == ["accept", "reject", "forfeit"]
        match.act("reject")
    assert (match.state.to_act, match.game.dice, match.choices) == (0, (3, 1), ["move", "forfeit"])


def test_only_a_single_game_can_be_resigned_where_gammons_do_not_count():
    with pytest.raises(Illegal, match="resign for 1"):
        Scripted(rules_for(gammons=False)).act("resign", value=2)


def test_a_side_that_cannot_move_is_passed():
    match = Scripted(rules_for(cube=False, start="13:3 6:2 5:2 4:2 3:2 2:2 1:2 / bar:1 6:14"), (2, 1))
    assert match.act("13/10").happened == ["move", "roll", "pass", "roll"]
    assert match.state.to_act == 0


def test_a_session_can_end_level():
    match = Scripted(rules_for(goal=Goal.GAMES, length=2), (3, 1), (1, 3))
    match.act("resign", value=1).act("accept").act("resign", value=1).act("accept")
    assert (match.state.over, match.state.winner, match.state.score) == (True, None, (1, 1))


def test_penalty_points_can_win_the_match():
    state, events = referee.award(opened().state, 1, 9)
    assert (state.score, state.winner, events[-1].ending) == ((0, 7), 1, "ruling")
    with pytest.raises(NotNow, match="over"):
        referee.award(state, 0, 1)
