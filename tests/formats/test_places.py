"""Each flight's places, the overall order, and the names of rounds."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.playing import beat, drawn, favourite, luck, play_out, play_round, played, ready, withdraw
from tournaments.formats.chain import draw_next, overall
from tournaments.formats.fixtures import SIDE_DRAWS, Section
from tournaments.formats.names import round_names
from tournaments.formats.places import places
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format, Settings, TieBreak
from tournaments.formats.stage import Result
from tournaments.formats.standings import standings

FORMATS = st.sampled_from(
    [
        {"format": "single_elimination"},
        {"format": "single_elimination", "third_place": True},
        {"format": "double_elimination"},
        {"format": "round_robin"},
        {"format": "swiss"},
        {"format": "lives_swiss"},
        {"format": "lives_swiss", "continuous": True},
        *(
            {"format": "consolation", "progressive": progressive, "third_place": third, "last_chance": True}
            for progressive in (False, True)
            for third in (False, True)
            for _ in range(2)
        ),
    ]
)


def finished(options, entrants, seed):
    rng = random.Random(seed)
    willing = frozenset(entry for entry in range(1, entrants + 1) if rng.random() < 0.7)
    stage = play_round(replace(drawn(entrants=entrants, **options), last_chance=willing), luck(seed))
    leavers = rng.sample(range(1, entrants + 1), rng.choice([0, 0, 1, 2]))
    return play_out(withdraw(stage, *leavers), luck(seed))


def flight_of(pairing):
    return pairing.fixture.section if pairing.fixture.section in SIDE_DRAWS else Section.MAIN


def by_flight(stages):
    return {(each.flight, each.entry): each.place for each in places(stages)}


@settings(max_examples=300)
@given(FORMATS, st.integers(2, 34), st.integers(0, 10**6))
def test_nobody_ranks_above_the_winner_of_a_flight_that_they_lost_in(options, entrants, seed):
    stage = finished(options, entrants, seed)
    ranks, place = {row.entry: row.rank for row in overall([stage])}, by_flight([stage])
    for pairing in played(stage):
        flight, loser = flight_of(pairing), pairing.loser
        for winner in (entry for (where, entry), number in place.items() if (where, number) == (flight, 1)):
            assert ranks[winner] < ranks[loser] or place[flight, loser] == 1
        if stage.settings.format in (Format.SINGLE_ELIMINATION, Format.CONSOLATION):
            assert place[flight, pairing.winner] < place[flight, loser]
        if flight is Section.LAST_CHANCE:
            assert ranks[pairing.winner] < ranks[loser]


@settings(max_examples=150)
@given(FORMATS, st.integers(2, 20), st.integers(0, 10**6))
def test_places_do_not_depend_on_the_order_of_entry(options, entrants, seed):
    """The same matches between the same people, who entered in another order and so have other seats."""
    stage, rng = finished(options, entrants, seed), random.Random(seed)
    new = dict(zip(stage.entries, rng.sample(stage.entries, entrants), strict=True))
    order = rng.sample(range(len(stage.seats)), len(stage.seats))

    def moved(source):
        return (
            replace(source, number=order.index(source.number - 1) + 1)
            if hasattr(source, "number")
            else source
        )

    other = replace(
        stage,
        seats=tuple(new.get(stage.seats[seat]) for seat in order),
        fixtures=tuple(replace(each, sources=tuple(map(moved, each.sources))) for each in stage.fixtures),
        results={k: Result(tuple(map(new.get, r.entries)), new[r.winner]) for k, r in stage.results.items()},
        withdrawn=tuple(map(new.get, stage.withdrawn)),
        last_chance=frozenset(map(new.get, stage.last_chance)),
    )
    assert by_flight([other]) == {
        (flight, new[entry]): n for (flight, entry), n in by_flight([stage]).items()
    }


@settings(max_examples=150)
@given(
    st.sampled_from(["round_robin", "swiss", "lives_swiss"]),
    FORMATS,
    st.integers(8, 20),
    st.integers(0, 10**6),
)
def test_after_a_qualifying_stage_the_last_one_decides_and_the_rest_follow(first, options, entrants, seed):
    qualifying = play_out(drawn(first, entrants, advance=4), luck(seed))
    last = play_out(
        draw_next(qualifying, Settings(**options | {"format": Format(options["format"])})), luck(seed)
    )
    ranks = {row.entry: row.rank for row in overall([qualifying, last])}
    assert {entry: ranks[entry] for entry in last.entries} == {row.entry: row.rank for row in overall([last])}
    assert min(ranks[entry] for entry in ranks.keys() - set(last.entries)) == len(last.entries) + 1


def test_case_21_a_last_chance_is_won_by_someone_who_lost_in_round_one():
    stage = drawn("consolation", 16, progressive=True, last_chance=True)
    stage = replace(stage, last_chance=frozenset(range(1, 17)))

    def winner(pairing):
        return (max if pairing.fixture.section is Section.LAST_CHANCE else min)(pairing.entries)

    stage = play_out(stage, winner)
    flight = [each for each in places([stage]) if each.flight is Section.LAST_CHANCE]
    ranks = {row.entry: row.rank for row in overall([stage])}
    assert [(each.place, each.settled) for each in flight[:3]] == [(1, True), (2, True), (3, True)]
    assert (flight[0].entry, ranks[16]) == (16, 5)
    assert all(ranks[each.entry] > 5 for each in flight[1:])


def test_case_22_the_one_match_that_byes_leave_a_last_chance_is_its_final():
    stage = replace(drawn("consolation", 32, last_chance=True), last_chance=frozenset({31, 32}))
    while not (decider := [each for each in ready(stage) if each.fixture.section is Section.LAST_CHANCE]):
        stage = play_round(stage, favourite)
    fixture = decider[0].fixture
    assert fixture.from_final > 0
    assert round_names(stage, resolve(stage))[fixture.section, fixture.round] == "Last chance final"
    notes = {row.entry: row.note for row in standings(play_out(stage))}
    assert (notes[31], notes[32]) == ("Won the last chance", "Lost in the last chance final")


def test_those_who_did_not_qualify_follow_in_the_main_flight():
    groups = play_out(drawn("round_robin", 8, groups=2, advance=2))
    knockout = play_out(draw_next(groups, Settings(Format.CONSOLATION)))
    assert not places([groups])[0].settled
    found = [(each.flight, each.place) for each in places([groups, knockout])]
    assert found == [*(("main", n) for n in (1, 2, 3, 3, 5, 5, 7, 7)), ("consolation", 1), ("consolation", 2)]


def test_each_place_says_what_put_it_above_the_next():
    stage = drawn("round_robin", 3)
    for winner, loser, score in ((1, 2, (5, 0)), (2, 3, (5, 4)), (3, 1, (5, 3))):
        stage = beat(stage, winner, loser, score)
    by = TieBreak.POINT_DIFFERENCE
    assert [(row.entry, row.margin) for row in standings(stage)] == [
        (1, (by, 3, 1, 3)),
        (3, (by, 1, -4, 2)),
        (2, None),
    ]
