import pytest

from tournaments.formats.ratings import Strength, after_match, win_chance


@pytest.mark.parametrize(("gap", "chances"), [(100, [0.529, 0.564, 0.594]), (300, [0.585, 0.684, 0.759])])
def test_the_favourites_published_chances(gap, chances):
    assert [round(win_chance(1500 + gap, 1500, length), 3) for length in (1, 5, 11)] == chances


@pytest.mark.parametrize(
    ("winner", "loser", "moved"),
    [
        (Strength(), Strength(), 26.087),
        (Strength(1700, 400), Strength(1500, 400), 3.728),
        (Strength(1500, 400), Strength(1700, 400), 6.855),
    ],
)
def test_a_match_to_seven(winner, loser, moved):
    risen, fallen = after_match(winner, loser, 7)
    assert round(risen.rating - winner.rating, 3) == round(loser.rating - fallen.rating, 3) == moved
    assert (risen.experience, fallen.experience) == (winner.experience + 7, loser.experience + 7)


def test_each_side_moves_at_its_own_pace():
    newcomer, veteran = after_match(Strength(), Strength(1500, 1000), 7)
    assert (round(newcomer.rating, 3), round(veteran.rating, 3)) == (1526.087, 1494.708)
