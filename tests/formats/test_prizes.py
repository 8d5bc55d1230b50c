from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats import prizes
from tournaments.formats.fixtures import Section
from tournaments.formats.places import Placing
from tournaments.formats.purse import FLIGHTS, Purse
from tournaments.formats.settings import Impossible


def purse_of(*flights, **settings):
    listed = [
        {"flight": flight, "place": place, "shares": each}
        for flight, shares in zip(FLIGHTS, flights, strict=False)
        for place, each in enumerate(shares, start=1)
    ]
    return Purse.from_json({"prizes": listed, **settings})


def placed(*sizes, flight=Section.MAIN, settled=True):
    """Groups of equals, from the top. Entries are numbered from 1."""
    found = []
    for size in sizes:
        place = len(found) + 1
        found += [Placing(flight, place, size > 1, place + step, settled) for step in range(size)]
    return found


def amounts(pool):
    return [award.amount for award in pool.awards]


def test_three_who_tie_for_second_share_three_prizes():
    pool = prizes.main_pool(purse_of([32, 20, 13, 9, 6]), Decimal(80), placed(1, 3, 1), True)
    assert amounts(pool) == [32, 14, 14, 14, 6]


def test_what_rounding_leaves_goes_to_the_first_prize_unless_that_is_shared():
    purse = purse_of([3, 2, 1], round_to="5")
    assert amounts(prizes.main_pool(purse, Decimal(100), placed(1, 1, 1), True)) == [55, 30, 15]
    shared = prizes.main_pool(purse, Decimal(100), placed(2, 1), True)
    assert (amounts(shared), shared.left_over) == ([40, 40, 15], 5)


def test_the_winners_of_qualifiers_are_paid_before_the_play_off():
    purse = purse_of([1], returned=85, qualifier_prize="120")
    pool = prizes.main_pool(purse, Decimal(8 * 8 * 40), placed(1), True, range(1, 9))
    assert amounts(pool) == [1216] + [120] * 8


def test_a_flight_pays_when_it_is_over_and_one_that_was_never_played_pays_the_others():
    purse = purse_of([2], [1], [1])
    places = [*placed(1), *placed(2, flight=Section.CONSOLATION, settled=False)]
    running = prizes.main_pool(purse, Decimal(120), places, False)
    assert ([award.entry for award in running.awards], running.to_be_won) == ([1, None, None], 60)
    assert amounts(prizes.main_pool(purse, Decimal(120), places, True)) == [80, 20, 20]


money = st.decimals(0, 99_999, places=2)
shares = st.lists(st.integers(1, 50) | st.sampled_from([0.1, 2.5, 33.3]), max_size=6)
ties = st.lists(st.integers(1, 5), max_size=6)


@given(
    st.tuples(shares, shares, shares),
    st.tuples(ties, ties, ties),
    st.fixed_dictionaries(
        {
            "added": money.map(str),
            "qualifier_prize": money.map(str),
            "returned": st.integers(0, 100) | st.just(87.5),
            "round_to": st.sampled_from(["0.01", "0.05", "1", "10", "500"]),
        }
    ),
    money,
    st.booleans(),
    st.integers(0, 4),
)
def test_a_pool_adds_up_to_the_cent_whatever_the_ties(listed, sizes, settings, fees, is_over, qualified):
    purse = purse_of(*listed, **settings)
    places = [
        each for flight, groups in zip(FLIGHTS, sizes, strict=True) for each in placed(*groups, flight=flight)
    ]
    pool = prizes.main_pool(purse, fees, places, is_over, range(qualified))
    assert all(amount >= 0 and amount == round(amount, 2) for amount in (*amounts(pool), pool.left_over))
    assert 0 <= fees * Decimal(str(purse.returned)) / 100 + purse.added - pool.total < Decimal("0.01")
    ranked = [award for award in pool.awards if award.flight]
    if any((award.flight, award.place, award.shared) == (Section.MAIN, 1, False) for award in ranked):
        assert sum(amounts(pool)) == pool.total
    elif ranked:
        assert pool.left_over < purse.round_to * len(ranked)
    by_place = {(award.flight, award.place, award.amount) for award in ranked}
    assert len(by_place) == len({each[:2] for each in by_place}), "equals get the same"


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"fee": "-1"}, "fee"),
        ({"fee": "1.005"}, "fee"),
        ({"fee": "1e3"}, "fee"),
        ({"fee": True}, "fee"),
        ({"returned": 101}, "returned"),
        ({"round_to": "0"}, "round_to"),
        ({"currency": "euros"}, "currency"),
        ({"prizes": [{"place": 1, "shares": 0}]}, "prizes"),
        ({"prizes": [{"flight": "lower", "place": 1, "shares": 1}]}, "prizes"),
        ({"prizes": [{"place": 1, "shares": 1}] * 2}, "prizes"),
        ({"side_pools": [{"slug": "main", "fee": "1"}]}, "side_pools"),
        ({"side_pools": [{"slug": "side"}]}, "side_pools"),
        ({"version": 2}, "version"),
        ({"fees": "1"}, ""),
    ],
)
def test_a_wrong_purse_names_its_field(given, field):
    with pytest.raises(Impossible) as refusal:
        Purse.from_json(given)
    assert refusal.value.field == field
