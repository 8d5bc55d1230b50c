from dataclasses import replace
from functools import partial
from random import Random

import pytest

from engine.bots import evaluators, sage, thinker
from engine.bots.evaluators import NoEvaluator
from engine.bots.levels import LEVELS, offered
from engine.bots.player import choose_action
from engine.bots.table import play_match
from engine.notation.layout import read_layout
from engine.notation.plays import read_play
from engine.rules.actions import Action, Kind
from engine.rules.errors import NotNow
from engine.rules.game import Phase
from engine.rules.match import new_match
from engine.rules.rules import Rules
from engine.rules.variants import VARIANTS
from tests.engine.bots.states import decision, money, resigned, state_of
from tests.engine.rules.players import random_action, rules_for

needs_sage = pytest.mark.skipif(not offered("expert", rules_for()), reason="Open Sage does not run here")
STRONG = ["hard", pytest.param("expert", marks=needs_sage)]
PRESETS = {
    **{slug: rules_for(slug, length=1) for slug in VARIANTS},
    "match": rules_for(length=3),
    "no crawford": rules_for("hypergammon", length=7, crawford=False),
    "session": money("hypergammon", jacoby=True, cube_limit=2),
    "no gammons": rules_for("hypergammon", length=5, gammons=False),
    "per checker": rules_for("acey-deucey", length=2, per_checker=True),
    "both mothers in danger": rules_for("plakoto", length=2, start="24:1 4:3 3:3 2:8"),
    "own start": rules_for(length=3, start="9:2 6:2 off:11 / 20:1 5:2 off:12"),
}


def plays(level, state, text):
    chosen = choose_action(level, state, Random(0))
    best = read_play(text, state.game.variant, state.game.position, state.game.dice)
    return sorted(chosen.spans) == sorted(Action.move(best).spans)


@pytest.mark.parametrize("name", PRESETS)
def test_bots_finish_a_match_through_the_referee(name):
    state, _ = play_match(PRESETS[name], [partial(choose_action, "hard"), partial(choose_action, "easy")], 1)
    assert state.over


@pytest.mark.parametrize("slug", VARIANTS)
def test_a_bot_beats_random_doubles_resignations_and_plays(slug):
    rules = rules_for(slug, length=7 if slug == "hypergammon" else 2)
    seats = [partial(choose_action, "normal"), random_action]
    assert sum(play_match(rules, seats, seed)[0].winner == 0 for seed in range(4)) >= 3


@pytest.mark.parametrize("level", STRONG)
@pytest.mark.parametrize("dice, text", [((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7"), ((4, 2), "8/4 6/4")])
def test_the_opening_points_are_made(level, dice, text):
    assert plays(level, state_of(dice=dice), text)


@pytest.mark.parametrize("level", ["easy", *STRONG])
def test_a_won_game_is_still_borne_off_briskly(level):
    assert plays(level, state_of("4:1 2:1 1:1 off:12 / 6:14 off:1", dice=(2, 1)), "2/off 1/off")


@pytest.mark.parametrize("level", STRONG)
def test_the_gammon_is_saved(level):
    assert plays(level, state_of("9:1 6:7 5:6 1:1 / 1:2 off:13", dice=(3, 1)), "9/6 1/off")


def test_the_named_double_is_the_one_that_wins():
    state = state_of("6:4 off:11 / 1:1 off:14", rules_for("acey-deucey"), phase=Phase.NAME_DOUBLE)
    assert choose_action("hard", state, Random(0)).die == 6


def test_the_mother_is_pinned():
    state = state_of("6:5 4:5 3:5 / 24:1 12:14", rules_for("plakoto"), dice=(2, 1))
    assert 1 in [span.target for span in choose_action("hard", state, Random(0)).spans]


def test_loose_levels_vary_and_hard_does_not():
    state = state_of(dice=(5, 2))
    varieties = {
        level: len({choose_action(level, state, Random(seed)) for seed in range(20)})
        for level in ("easy", "hard")
    }
    assert varieties["easy"] > 2
    assert varieties["hard"] == 1


@pytest.mark.parametrize("level", ["easy", *STRONG])
@pytest.mark.parametrize(
    "state, least",
    [
        (state_of("6:14 off:1 / 1:2 off:13"), 1),
        (state_of("13:5 6:10 / 1:2 off:13"), 2),
        (state_of("24:5 6:10 / 2:2 off:13"), 3),
        (state_of("24:5 6:10 / 2:2 off:13", money(jacoby=True)), 1),
        (state_of("24:5 6:10 / 2:2 off:13", rules_for(length=5), score=(0, 3)), 2),
        (state_of("7:1 6:14 / 1:2 off:13", dice=(6, 5)), 1),
        (state_of("7:1 6:14 / 1:2 off:13", dice=(2, 1)), 2),
        (state_of(), 1),
    ],
)
def test_a_resignation_is_accepted_only_at_its_worth(level, state, least):
    answers = [decision(resigned(state, value), level) for value in (1, 2, 3)]
    assert answers == ["reject"] * (least - 1) + ["accept"] * (4 - least)


def test_nobody_to_act():
    with pytest.raises(NotNow):
        decision(new_match(rules_for()))


def test_our_levels_play_every_game_and_expert_only_backgammons():
    for slug in VARIANTS:
        assert all(offered(level, rules_for(slug)) for level in ("easy", "normal", "hard"))
    for games in (["hypergammon"], ["acey-deucey"], ["plakoto"], ["portes", "plakoto", "fevga"]):
        assert not offered("expert", rules_for(*games))
    assert not offered("grandmaster", rules_for())


def test_each_network_is_under_a_megabyte():
    sizes = [path.stat().st_size for path in evaluators.WEIGHTS.glob("*.npz")]
    assert len(sizes) == 6
    assert max(sizes) < 1_000_000


@pytest.fixture(params=["not installed", "no AVX2"])
def no_sage(request, monkeypatch):
    def missing(name):
        assert request.param == "not installed", "It must not be loaded on a processor that would crash."
        raise ImportError(name)

    monkeypatch.setattr(sage, "import_module", missing)
    if request.param == "no AVX2":
        monkeypatch.setattr(sage.platform, "machine", lambda: "x86_64")
        monkeypatch.setattr(sage.np, "show_config", lambda mode: {"SIMD Extensions": {"found": ["AVX"]}})
    sage._library.cache_clear()
    yield
    sage._library.cache_clear()


def test_without_open_sage_expert_refuses_and_the_rest_works(no_sage):
    state = state_of(dice=(3, 1))
    assert not offered("expert", state.rules)
    with pytest.raises(NoEvaluator, match="Open Sage"):
        decision(state, "expert")
    assert evaluators.strongest(state.game.variant).own
    assert plays("hard", state, "8/5 6/5")


@needs_sage
def test_experts_work_on_a_move_is_bounded(monkeypatch):
    judged, chances = [], sage.OpenSage.chances
    monkeypatch.setattr(
        sage.OpenSage, "chances", lambda self, boards: judged.append(len(boards)) or chances(self, boards)
    )
    monkeypatch.setattr(thinker, "BUDGET", 8000)
    state = state_of(dice=(4, 3))
    expert = thinker.Thinker(state, sage.evaluator(), LEVELS["expert"].sieves)
    ratings = expert.rate_plays(expert.plays())
    assert sum(judged[1:]) <= 8000
    assert max(ratings.depths) == 1


@pytest.mark.parametrize(
    ("layout", "length", "value"),
    [
        ("6:10 off:5 / 1:2 off:13", 7, 1),
        ("13:15 / 1:2 off:13", 7, 2),
        ("23:5 13:10 / 1:2 off:13", 2, 2),
        ("7:1 6:14 / 1:2 off:13", 7, None),  # a good roll saves the gammon
        ("7:1 6:14 / 1:2 off:13", 1, 1),  # where the gammon does not count
        ("6:4 off:11 / 1:2 off:13", 7, None),  # 6-6 wins
        ("24:1 6:14 / 2:2 off:13", 7, None),  # a hit may come
    ],
)
def test_the_strong_levels_offer_what_a_lost_race_will_cost_and_only_once(layout, length, value):
    state = new_match(Rules(length=length))
    game = replace(state.game, position=read_layout(layout), phase=Phase.ROLL, turn=0)
    state = replace(state, game=game)
    for level in filter(lambda level: offered(level, state.rules), ("hard", "expert")):
        action = choose_action(level, state, Random(0))
        assert (action.value if action.kind is Kind.RESIGN else None) == value
    assert choose_action("normal", state, Random(0)).kind is not Kind.RESIGN
    refused = replace(state, game=replace(game, rejected=(1, 0)))
    assert choose_action("hard", refused, Random(0)).kind is not Kind.RESIGN
