from functools import partial

import pytest

from engine.bots.advice import advise
from engine.bots.evaluators import own_network
from engine.bots.player import choose_action
from engine.bots.review import Decision, Luck, Standing, review
from engine.bots.table import play_match
from engine.notation.layout import read_layout
from engine.rules import events as ev
from engine.rules.position import Step
from tests.engine.bots.states import doubled, money, resigned, state_of
from tests.engine.rules.players import Scripted, random_action, rules_for


def found(kind, rules, events):
    return [each for each in review(rules, events, own_network) if isinstance(each, kind)]


def test_a_bad_play_is_shown_with_the_best():
    match = Scripted(rules_for(), (3, 1)).act("6/3 6/5")
    (decision,) = found(Decision, match.state.rules, match.log)
    assert (decision.seat, decision.kind, match.log[decision.index].type) == (0, "checker", "move")
    assert sorted(decision.choice.best.split()) == ["6/5", "8/5"]
    assert decision.choice.loss > 0.2
    assert decision.choice.depth == 1


def last_roll(layout):
    """Seat 1 is about to roll, and loses unless it bears off both checkers."""
    rules = money()
    return rules, [ev.GameStarted(1, "backgammon", read_layout(layout), (0, 0), starter=0), ev.Passed(0)]


def test_cube_errors_and_luck_on_a_last_roll():
    rules, start = last_roll("1:1 off:14 / 2:2 off:13")
    log = [*start, ev.Rolled(1, (2, 1))]
    (missed,) = found(Decision, rules, log)
    assert (missed.seat, missed.choice.played, missed.choice.best) == (1, "no double", "double")
    assert missed.choice.loss == pytest.approx(16 / 36, abs=0.02)
    assert found(Luck, rules, log)[0].equity == pytest.approx(-1 - 16 / 36, abs=0.02)

    double, drop = found(Decision, rules, [*start, ev.Doubled(1), ev.Dropped(0)])
    assert (double.choice.loss, drop.seat, drop.choice.best) == (0, 0, "take")
    assert drop.choice.loss == pytest.approx(4 / 36, abs=0.02)


def test_forced_and_pointless_choices_do_not_count():
    rules = rules_for(length=1, start="3:1 1:1 off:13 / 6:14 off:1")
    match = Scripted(rules, (2, 1)).act("3/1 1/off")
    assert found(Decision, rules, match.log) == []


def test_illegal_and_unrecorded_plays_are_passed_over():
    rules = rules_for(cube=False)
    log = [
        ev.GameStarted(1, "backgammon", rules.variant(1).position, (0, 0)),
        ev.OpeningRolled((3, 1)),
        ev.Moved(0, (Step(24, 18, 6),)),
        ev.Rolled(1, (6, 5)),
        ev.Passed(1),
        ev.Rolled(0, (2, 1)),
        ev.PositionSet(0, rules.variant(1).position),
        ev.Rolled(1, (3, 1)),
        ev.Moved(1, (Step(8, 5, 3), Step(6, 5, 1))),
    ]
    assert [(each.index, each.choice.loss) for each in found(Decision, rules, log)] == [(8, 0)]


@pytest.mark.parametrize("slug", ["hypergammon", "acey-deucey", "plakoto", "fevga"])
def test_a_bot_outplays_random_play_and_the_graph_ends_at_the_result(slug):
    rules = rules_for(slug, length=5 if slug == "hypergammon" else 1)
    seats = [partial(choose_action, "hard"), partial(random_action, cube=False)]
    state, log = play_match(rules, seats, 2)
    findings = list(review(rules, log, own_network, depth=0))
    losses = [sum(f.choice.loss for f in findings if isinstance(f, Decision) and f.seat == n) for n in (0, 1)]
    assert 0 <= losses[0] < losses[1]
    graph = [each.chance for each in findings if isinstance(each, Standing)]
    assert (graph[0], graph[-1]) == (pytest.approx(0.5), 1 - state.winner)
    assert all(-0.001 <= chance <= 1.001 for chance in graph)


@pytest.mark.parametrize(
    "state, text",
    [
        (state_of(), "No double: roll."),
        (state_of("2:2 off:13 / 1:1 off:14"), "Double. Your opponent should take."),
        (
            state_of("6:3 5:3 4:3 3:2 2:2 1:2 / bar:3 13:6 8:3 6:3"),
            "Too good to double: play on for a gammon.",
        ),
        (doubled(state_of("4:1 1:1 off:13 / 1:1 off:14")), "Drop."),
        (resigned(state_of("13:5 6:10 / 1:2 off:13"), 1), "Reject: playing on is worth more."),
        (state_of(cube=(2, 1)), "Roll: you cannot double here."),
        (state_of("bar:1 6:14 / 6:3 5:3 4:3 3:2 2:2 1:2", dice=(2, 1)), "This roll cannot be played."),
    ],
)
def test_advice_in_words(state, text):
    assert advise(state).text == text


def test_advice_ranks_plays_and_names_its_engine():
    advice = advise(state_of(rules=rules_for("acey-deucey"), dice=(2, 1)))
    assert advice.engine == "Crawford's own network, 1-ply"
    losses = [rated.loss for rated in advice.plays]
    assert losses == sorted(losses)
    assert losses[0] == 0
    assert advice.plays[0].chances.win > 0.5
    assert advice.plays[0].chances.win_gammon == 0
