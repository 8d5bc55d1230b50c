"""Each special rule of Acey-Deucey, Plakoto, Fevga and the Tavli set, on a board."""

from dataclasses import replace

import pytest

from engine.notation.plays import read_play, write_play
from engine.rules.ending import verdict
from engine.rules.errors import Illegal
from engine.rules.plays import legal_plays
from engine.rules.variants import VARIANTS
from tests.engine.rules.diagrams import board
from tests.engine.rules.players import Scripted, rules_for


def plays(slug, position, dice):
    return {write_play(play.steps) for play in legal_plays(VARIANTS[slug], position, dice)}


def assert_refused(slug, position, dice, text, reason):
    with pytest.raises(Illegal, match=reason):
        read_play(text, VARIANTS[slug], position, dice)


def from_here(slug, position, *rolls, **settings):
    """X wins the opening roll, and then rolls afresh."""
    return Scripted(replace(rules_for(slug, **settings), start=position).checked(), (6, 1), *rolls)


class TestAceyDeucey:
    ENTERED = """ .  .  .  .  .  . |  . X1  .  .  .  .
                  .  .  .  .  .  . |  .  .  .  . O1  . """

    def test_checkers_enter_as_from_the_bar(self):
        assert plays("acey-deucey", VARIANTS["acey-deucey"].position, (6, 5)) == {
            "bar/19 bar/20",
            "bar/19 19/14",
        }

    def test_an_entered_checker_may_move_while_others_wait(self):
        position = board("acey-deucey", self.ENTERED, x={"waiting": 14}, o={"waiting": 14})
        assert "20/14 14/11" in plays("acey-deucey", position, (6, 3))

    def test_a_hit_checker_enters_first(self):
        position = board("acey-deucey", self.ENTERED, x={"waiting": 13, "bar": 1}, o={"waiting": 14})
        assert_refused("acey-deucey", position, (6, 3), "20/11", "enter from the bar first")
        own = read_play("bar/19 20/17", VARIANTS["acey-deucey"], position, (6, 3)).position[0]
        assert (own.bar, own.waiting) == (0, 13)

    def test_nothing_is_borne_off_while_a_checker_waits(self):
        position = board("acey-deucey", ". " * 18 + "X14 . . . . .", x={"waiting": 1}, o={"waiting": 15})
        assert_refused("acey-deucey", position, (6, 6), "6/off(4)", "all your checkers home")

    def test_a_one_two_earns_a_named_double_and_another_roll(self):
        match = Scripted(rules_for("acey-deucey"), (6, 1), (1, 2), (4, 3), (5, 2))
        assert (match.game.turn, match.game.dice) == (0, (1, 2))
        assert match.act("bar/24 bar/23").choices == ["name_double", "resign", "forfeit"]
        assert match.act("name_double", die=6).game.dice == (6, 6)
        assert (match.act("bar/19(4)").game.turn, match.game.dice) == (0, (4, 3))
        assert (match.act("bar/21 bar/22").game.turn, match.game.dice) == (1, (5, 2))

    def test_a_rolled_double_earns_nothing(self):
        assert Scripted(rules_for("acey-deucey"), (6, 1), (6, 6), (4, 3)).act("bar/19(4)").game.turn == 1

    def test_an_unplayable_part_of_the_one_two_forfeits_the_rest(self):
        position = board(
            "acey-deucey",
            """ .  .  .  .  .  . |  .  .  . O2 O2  .
                .  .  .  .  .  . |  .  .  .  .  .  . """,
            x={"waiting": 15},
        )
        assert from_here("acey-deucey", position, (2, 1), (1, 1)).act("bar/24").game.turn == 1

    @pytest.mark.parametrize(("die", "play", "happened"), [(6, None, "pass"), (5, "20/15", "move")])
    def test_a_named_double_not_played_in_full_forfeits_the_extra_roll(self, die, play, happened):
        position = board(
            "acey-deucey",
            """ . O2  .  .  .  . |  .  .  .  . X1  .
                .  . O2  .  .  . |  .  .  .  .  .  . """,
        )
        match = from_here("acey-deucey", position, (2, 1), (4, 3)).act("23/20").act("name_double", die=die)
        assert happened in (match.act(play) if play else match).happened
        assert match.game.turn == 1

    @pytest.mark.parametrize(("per_checker", "points"), [(False, 1), (True, 15)])
    def test_a_preset_may_score_the_checkers_left(self, per_checker, points):
        position = board("acey-deucey", ". " * 23 + "X1", o={"waiting": 15})
        match = from_here("acey-deucey", position, (2, 1), per_checker=per_checker, length=25)
        assert match.act("1/off").state.score == (points, 0)


class TestPlakoto:
    BLOT = board(
        "plakoto",
        """ .  .  .  .  . O1 |  .  .  .  .  . X15
            .  .  .  .  .  . |  .  .  .  .  . O14 """,
    )
    PINNED = board(
        "plakoto",
        """ .  .  .  .  . O1/X1 |  .  .  .  .  . X14
            .  .  .  .  .     . |  .  .  .  .  . O14 """,
    )

    def test_landing_on_a_lone_checker_pins_it(self):
        other = read_play("24/18 24/23", VARIANTS["plakoto"], self.BLOT, (6, 1)).position[1]
        assert (other.pinned, other.on(7), other.bar) == ((7,), 1, 0)

    def test_touching_down_on_the_way_pins_nothing(self):
        assert read_play("24/17", VARIANTS["plakoto"], self.BLOT, (6, 1)).position[1].pinned == ()

    def test_a_pinned_checker_cannot_move_and_its_point_is_closed(self):
        assert_refused("plakoto", self.PINNED, (6, 1), "18/12 24/23", "That checker is pinned")
        assert_refused("plakoto", self.PINNED, (6, 1), "24/18 24/23", "holds your 18-point")

    def test_the_pin_lasts_until_the_last_pinner_leaves(self):
        theirs = self.PINNED[::-1]
        assert read_play("24/22/21", VARIANTS["plakoto"], theirs, (2, 1)).position[1].pinned == (18,)
        assert read_play("7/5 24/23", VARIANTS["plakoto"], theirs, (2, 1)).position[1].pinned == ()

    def test_a_side_with_a_pinned_checker_bears_nothing_off(self):
        position = board("plakoto", "O14 " + ". " * 17 + "X14 . O1/X1 . . .")
        assert_refused("plakoto", position, (6, 1), "6/off 6/5", "while one of your checkers is pinned")

    def test_pinning_the_mother_wins_double(self):
        position = board(
            "plakoto",
            """ O14  .  .  .  .  . |  .  .  .  .  .  .
                X14  .  .  .  .  . |  .  . X1  .  . O1 """,
        )
        match = from_here("plakoto", position, (3, 2)).act("4/1 12/10")
        assert (match.state.last_game.how, match.state.score) == ("mother", (2, 0))

    def test_the_mother_wins_only_once_ones_own_start_is_empty(self):
        position = board(
            "plakoto",
            """   .  .  .  .  . O14 |  .  .  .  .  .    X1
                X13  .  .  .  .   . |  .  .  .  .  . X1/O1 """,
        )
        assert from_here("plakoto", position, (3, 2)).act("12/9 12/10").state.last_game is None
        assert from_here("plakoto", position, (3, 2)).act("24/19").state.score == (2, 0)

    def test_both_mothers_pinned_is_a_draw_and_the_match_goes_on(self):
        position = board(
            "plakoto",
            """ O13  .  .  .  .  . |  .  .  . O1  . X1
                X13  .  .  .  .  . |  .  . X1  .  . O1 """,
        )
        match = from_here("plakoto", position, (3, 2), (2, 5), length=1).act("4/1 12/10").act("3/1 12/7")
        assert (match.state.last_game.how, match.state.last_game.winner) == ("both_mothers", None)
        assert (match.state.score, match.state.over, match.game.number) == ((0, 0), False, 2)
        assert "opening_roll" in match.happened

    def test_total_blockage_is_a_draw_even_without_the_mother_rule(self):
        position = board(
            "plakoto",
            """ .  .  .  .  .  . |  .  .  .  .  . O14/X1
                .  .  .  .  .  . |  .  .  .  .  . X14/O1 """,
        )
        assert verdict(VARIANTS["plakoto"], position).winner is None
        assert verdict(replace(VARIANTS["plakoto"], early_ending=None), position) == (None, 0, "blocked")


class TestFevga:
    START = VARIANTS["fevga"].position

    def test_both_sides_move_the_same_way_from_opposite_corners(self):
        assert board("fevga", ". " * 11 + "X15 O15" + " ." * 11) == self.START

    def test_an_opening_double_six_plays_one_step(self):
        assert plays("fevga", self.START, (6, 6)) == {"24/18"}

    def test_no_second_checker_leaves_until_the_first_is_past(self):
        assert_refused("fevga", self.START, (6, 5), "24/18 24/19", "first checker must pass")
        assert plays("fevga", self.START, (5, 5)) == {"24/19 19/14 14/9 9/4", "24/19(2) 19/14 14/9"}

    def test_one_checker_closes_a_point(self):
        position = board(
            "fevga",
            """   .  .  .  .  . O1 |  .  .  .  .  . X15
                O14  .  .  .  .  . |  .  .  .  .  .   . """,
        )
        assert_refused("fevga", position, (6, 1), "24/18/17", "holds your 18-point")

    def test_no_step_may_close_the_starting_quarter(self):
        position = board(
            "fevga",
            """   .  .  .  .  .  . |  . X1 X1 X1 X1 X10
                O15  .  .  .  .  . | X1  .  .  .  .   . """,
        )
        assert_refused("fevga", position, (5, 1), "24/19 6/5", "all six points of your starting quarter")
        assert read_play("24/19 20/19", VARIANTS["fevga"], position, (5, 1)).steps[0].source == 20

    def test_no_wall_in_front_of_all_fifteen(self):
        position = board(
            "fevga",
            """  X1  .  .  .  .  . |  .  .  .  .  . X9
                O15 X1 X1 X1 X1 X1 |  .  .  .  .  .  . """,
        )
        assert_refused("fevga", position, (6, 1), "13/6", "six points in front of all fifteen")
        assert read_play("7/6 24/18", VARIANTS["fevga"], position, (6, 1))

    def test_the_wall_may_stand_when_every_play_leaves_it(self):
        position = board(
            "fevga",
            """ .  .  .  .  .   . |  .  .  .  .  . X9
                .  .  .  .  . O15 | X1 X1 X1 X1 X1 X1 """,
        )
        assert read_play("24/18(4)", VARIANTS["fevga"], position, (6, 6))


class TestTavli:
    def test_the_games_rotate_and_the_last_winner_starts(self):
        match = Scripted(rules_for("portes", "plakoto", "fevga", length=5), (2, 5), (3, 1))
        assert (match.game.turn, match.game.dice) == (1, (3, 1))
        seen = []
        for _ in range(3):
            loser = match.state.to_act
            match.act("resign", value=1).act("accept")
            assert "opening_roll" not in match.happened
            assert match.game.turn == 1 - loser
            seen.append(match.game.variant.slug)
        assert seen == ["plakoto", "fevga", "portes"]

    def test_portes_has_no_triple_win(self):
        with pytest.raises(Illegal, match="1 or 2"):
            Scripted(rules_for("portes")).act("resign", value=3)
