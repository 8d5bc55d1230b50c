from itertools import combinations, permutations

import pytest

from tests.formats.playing import beat, drawn, luck, play_out, ready, report, settings, withdraw
from tournaments.formats.chain import draw_next, overall, qualifiers
from tournaments.formats.draws import seat
from tournaments.formats.knockout import seed_order
from tournaments.formats.progress import with_next_round
from tournaments.formats.round_robin import groups_of
from tournaments.formats.settings import TieBreak
from tournaments.formats.standings import standings

A, B, C, D = 1, 2, 3, 4
CIRCLE = [(A, B, (7, 0)), (B, C, (7, 5)), (C, A, (7, 6)), (A, D, (7, 3)), (B, D, (7, 3)), (C, D, (7, 3))]


def league(results, order=(A, B, C, D), **options):
    stage = seat(settings("round_robin", **options), order)
    for result in results:
        stage = beat(stage, *result)
    return stage


def ranks(table):
    return {row.entry: row.rank for row in table}


@pytest.mark.parametrize("order", list(permutations((A, B, C, D))))
def test_a_circle_of_wins_is_shared_or_goes_to_the_next_tie_break(order):
    table = standings(league(CIRCLE, order, tie_breaks=["head_to_head", "sonneborn_berger"]))
    assert ranks(table) == {A: 1, B: 1, C: 1, D: 4}
    assert [row.shared for row in table] == [True, True, True, False]
    table = standings(league(CIRCLE, order))
    assert [(row.entry, row.rank, row.decided_by) for row in table] == [
        (A, 1, "Point difference"), (C, 2, "Point difference"), (B, 3, "Point difference"), (D, 4, ""),
    ]  # fmt: skip


def test_head_to_head_decides_between_two():
    table = standings(league([(B, A), (A, C), (A, D), (B, C), (D, B), (C, D)]))
    assert [(row.entry, row.decided_by) for row in table] == [(e, "Head-to-head") for e in (B, A, C, D)]


def test_head_to_head_is_passed_over_unless_all_those_tied_have_met():
    stage = with_next_round(
        beat(beat(beat(drawn("swiss", 6, rounds=2, tie_breaks=["head_to_head"]), 1, 4), 2, 5), 3, 6)
    )
    stage = beat(beat(beat(stage, 1, 2), 4, 3), 5, 6)
    assert ranks(standings(stage)) == {1: 1, 2: 2, 3: 2, 4: 2, 5: 2, 6: 6}


def test_a_match_in_hand_ranks_above_a_loss():
    assert ranks(standings(league([(B, D), (A, B)]))) == {A: 1, B: 2, C: 3, D: 4}


def test_the_figures():
    table = standings(
        league(CIRCLE, tie_breaks=["buchholz", "buchholz_cut", "sonneborn_berger", "point_difference"])
    )
    assert list(table[0].figures.values()) == [4, 4, 2, 10]
    assert list(table[3].figures.values()) == [6, 4, 0, -12]


def test_the_lower_mean_pr_wins_but_only_if_all_those_tied_have_one():
    stage = league(CIRCLE, tie_breaks=["mean_pr"])
    table = standings(stage, {A: 9.5, B: 4.251, C: 6.0})
    assert ranks(table) == {B: 1, C: 2, A: 3, D: 4}
    assert table[0].figures == {TieBreak.MEAN_PR: 4.25}
    assert ranks(standings(stage, {A: 9.5, B: 4.25})) == {A: 1, B: 1, C: 1, D: 4}


def test_a_walkover_moves_the_standings_and_a_double_no_show_is_a_loss_for_both():
    stage = report(report(drawn("swiss", 4), "R1-1", 3, walkover=True), "R1-2", None)
    assert {row.entry: (row.wins, row.losses) for row in standings(stage)} == {
        3: (1, 0),
        1: (0, 1),
        2: (0, 1),
        4: (0, 1),
    }


def test_round_by_round_opens_one_round_at_a_time():
    assert {pairing.fixture.round for pairing in ready(drawn("round_robin", 6, by_rounds=True))} == {1}


@pytest.mark.parametrize(
    ("groups", "advance"), [*((groups, 2) for groups in range(2, 20)), (2, 4), (4, 4), (8, 4)]
)
def test_players_of_one_group_are_kept_apart(groups, advance):
    first = play_out(drawn("round_robin", groups * 4, groups=groups, advance=advance), luck(groups))
    second = draw_next(first, settings("single_elimination"))
    lines = [second.seats[seed - 1] for seed in seed_order(len(second.seats))]
    part = {entry: line * advance // len(lines) for line, entry in enumerate(lines) if entry}
    assert sorted(part) == sorted(qualifiers(first))
    assert list(second.seats[:groups]) == qualifiers(first)[:groups]
    for members in groups_of(first):
        assert all(part[a] != part[b] for a, b in combinations(set(members) & set(part), 2))


def test_chained_stages_rank_everyone_and_total_their_wins():
    first = play_out(drawn("round_robin", 8, groups=2, advance=2))
    table = overall([first, play_out(draw_next(first, settings("single_elimination")))])
    assert ranks(table) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7}
    assert (table[0].wins, table[0].note, table[-1].note) == (5, "Champion", "Did not qualify")


def test_a_qualifier_who_withdraws_leaves_the_group_table_as_it_was():
    first = play_out(drawn("round_robin", 8, groups=2, advance=2))
    second = play_out(withdraw(draw_next(first, settings("single_elimination")), 1))
    assert ranks(standings(withdraw(first, 1))) == ranks(standings(first))
    assert ranks(overall([first, second]))[1] == 3


def test_a_leaver_does_not_qualify_and_a_tie_at_the_cut_is_shown():
    assert qualifiers(withdraw(league(CIRCLE, advance=2), A)) == [C, B]
    first = league(CIRCLE, advance=2, tie_breaks=[])
    third = overall([first, draw_next(first, settings("single_elimination"))])[2]
    assert (third.entry, third.note, third.decided_by) == (C, "Level at the cut", "Order of the draw")


def test_a_bye_that_leads_to_the_consolation_earns_no_place_until_a_match_is_won_there():
    stage = drawn("consolation", 7)
    for winner, loser in ((4, 5), (2, 7), (3, 6), (4, 1), (2, 3), (2, 4)):
        stage = beat(stage, winner, loser)
    places = ranks(standings(beat(stage, 5, 1)))
    assert (places[1], places[3]) == (3, 3)
    places = ranks(standings(beat(stage, 1, 5)))
    assert (places[1], places[3]) == (3, 4)


def test_while_a_double_elimination_runs_the_unbeaten_lead():
    stage = beat(beat(drawn("double_elimination", 4), 4, 1), 3, 2)
    assert ranks(standings(stage)) == {3: 1, 4: 1, 1: 3, 2: 3}
    assert ranks(standings(beat(stage, 4, 3))) == {4: 1, 1: 2, 2: 2, 3: 2}


def test_a_third_place_that_nobody_contests_is_not_called_a_win():
    table = standings(play_out(drawn("single_elimination", 3, third_place=True)))
    assert (table[2].rank, table[2].note) == (3, "Lost in the semi-final")
