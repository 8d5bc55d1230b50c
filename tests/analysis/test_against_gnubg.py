import pytest

from benchmarks.judging.gnubg import judge
from tests.engine.rules.players import Scripted, rules_for
from tournaments.analysis import report


def test_gnu_backgammon_finds_the_same_losses(gnubg):
    """Two games, each with a poor opening play, a wild double and a wild drop."""
    match = Scripted(rules_for(length=7), (3, 1), (3, 1))
    for _game in range(2):
        match.act("6/3 6/5").act("double").act("drop")
    ours = report.build(match.state.rules, list(enumerate(match.log)), depth=1)["seats"]
    theirs = judge(match.state.rules, match.log).seats
    assert [seat.cube_errors for seat in theirs] == [seat["cube_errors"] for seat in ours] == [2, 2]
    assert [seat["loss"] for seat in ours] == pytest.approx(
        [(seat.checker + seat.cube).loss for seat in theirs], rel=0.2
    )
