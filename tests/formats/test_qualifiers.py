"""Qualifiers as they fill, and the seating of their play-off."""

from functools import partial

from hypothesis import given
from hypothesis import strategies as st

from tests.formats.playing import play_out, settings
from tournaments.formats.qualifiers import Seat, play_off, winners, with_new_qualifiers
from tournaments.formats.resolve import resolve
from tournaments.formats.stage import Stage

KNOCKOUT = settings("single_elimination")


def meetings(stage, choose):
    played = resolve(play_out(stage, choose)).values()
    return [each for each in played if len(each.players) == 2]


def test_each_full_field_plays_by_itself_and_the_rest_wait():
    stage = with_new_qualifiers(Stage(settings("qualifier", size=4), (), ()), range(1, 11), "lot")
    assert [sorted(stage.seats[:4]), sorted(stage.seats[4:])] == [[1, 2, 3, 4], [5, 6, 7, 8]]
    later = with_new_qualifiers(play_out(stage), [9, 10, 11, 12], "lot")
    assert (winners(later), winners(play_out(later))) == ([1, 5], [1, 5, 9])


def won_by(holders, holder, pairing):
    return min(pairing.entries, key=lambda entry: holders[entry] != holder)


@given(st.integers(1, 8), st.integers(0, 20), st.integers(0, 999))
def test_two_seats_of_one_player_can_meet_only_in_the_final(twice, once, seed):
    holders = [*range(twice), *range(twice + once)]
    stage = play_off(KNOCKOUT, [Seat(entry, holder) for entry, holder in enumerate(holders)], str(seed))
    assert sorted(stage.entries) == list(range(len(holders)))
    assert not any(all(each.byes) for each in resolve(stage).values())
    for holder in range(twice):
        met = meetings(stage, partial(won_by, holders, holder))
        assert [
            each.fixture.from_final for each in met if {holders[e] for e in each.players} == {holder}
        ] == [0]


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4)), min_size=2, max_size=16), st.integers(0, 999)
)
def test_a_seat_that_is_bought_for_a_round_plays_no_earlier(claims, seed):
    seats = [Seat(entry, holder, round) for entry, (holder, round) in enumerate(claims)]
    met = meetings(play_off(KNOCKOUT, seats, str(seed)), lambda pairing: min(pairing.entries))
    assert len(met) == len(seats) - 1
    assert all(each.fixture.round >= seats[entry].round for each in met for entry in each.players)
