import json
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.notation.ids import write_position_id
from engine.notation.mat import read_match, write_match
from engine.rules import events as ev
from engine.rules import referee
from engine.rules.errors import Impossible
from engine.rules.match import replay
from engine.rules.position import Side, seen_by
from engine.rules.rules import Goal, Rules
from tests.engine.notation.matches import on_paper, play_match

GAMES = ("backgammon", "nackgammon", "hypergammon")
PLAYERS = ("Ann", "Ben")
SESSION = Rules(length=2, goal=Goal.GAMES, crawford=False)
HOUSE_START = (Side.of({24: 2, 13: 5, 6: 8}), Side.of({23: 3, 8: 6, 6: 6}))


def there_and_back(rules, log, players=PLAYERS, tags=None):
    return read_match(write_match(rules, log, players, tags).encode())


@st.composite
def rule_sets(draw):
    rules = Rules(games=(draw(st.sampled_from(GAMES)),), length=draw(st.integers(1, 4)))
    if draw(st.booleans()):
        rules = replace(rules, goal=Goal.GAMES, crawford=False, jacoby=draw(st.booleans()))
    elif draw(st.booleans()):
        rules = replace(rules, crawford=False, cube_limit=4)
    if rules.games != ("hypergammon",) and draw(st.integers(0, 4)) == 0:
        rules = replace(rules, start=HOUSE_START)
    return rules.with_options(cube=draw(st.integers(0, 3)) > 0, gammons=draw(st.integers(0, 3)) > 0)


@settings(max_examples=40)
@given(rule_sets(), st.integers(0, 10**6))
def test_export_then_import_changes_nothing(rules, seed):
    state, log = play_match(rules, seed)
    match = there_and_back(rules, log)
    assert match.warnings == ()
    assert (match.rules, match.players, match.winner) == (rules, PLAYERS, state.winner)
    assert on_paper(match.events) == on_paper(log)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.integers(0, 80))
def test_a_match_under_way_comes_back_as_it_stood(seed, actions):
    state, log = play_match(Rules(length=25), seed, actions)
    match = there_and_back(state.rules, log)
    assert (match.warnings, match.finished) == ((), False)
    assert on_paper(match.events) == on_paper(log)


def test_a_match_that_has_not_begun():
    match = there_and_back(Rules(), [])
    assert (match.players, match.length, match.score, match.finished) == (PLAYERS, 3, (0, 0), False)


@pytest.mark.parametrize(("winner", "ending"), [(0, "forfeit"), (1, "time"), (None, "void")])
def test_a_match_that_ended_in_mid_game_keeps_its_ending(winner, ending):
    state, log = play_match(Rules(length=25), 3, actions=150)
    log.append(ev.MatchOver(winner, state.score, ending))
    match = there_and_back(state.rules, log)
    assert match.warnings == ()
    assert on_paper(match.events) == on_paper(log)


@pytest.mark.parametrize("points", [2, 5])
def test_penalty_points_reach_the_score(points):
    state, log = play_match(Rules(length=5), 1, actions=4)
    state, awarded = referee.award(state, 1, points)
    match = there_and_back(state.rules, log + awarded)
    assert (match.score, match.winner) == ((0, points), state.winner)


def test_other_games_do_not_fit():
    with pytest.raises(Impossible, match="no other game"):
        write_match(Rules(games=("portes", "plakoto", "fevga")), [], PLAYERS)


AWKWARD = [
    "Ann : 3   Ben",
    "Ann\n Game 2\n",
    "; [Event",
    "# 1",
    "Game 1",
    "5 point match",
    "1) 31: 8/5 6/5",
    "Wins 2 points",
    "Ann,1780",
    '"] \x00\u202e\u2028',
    "Åsa Ødegård-李" * 20,
    "",
]
names = st.sampled_from(AWKWARD) | st.text() | st.text(':;,#/[]()" 1\t')
SHORT = play_match(Rules(length=25), 5, actions=6)


@given(names, names, names)
def test_no_name_breaks_the_layout(left, right, event):
    state, log = SHORT
    text = write_match(state.rules, log, (left, right), {"Event": f"Open {event}"})
    match = read_match(text.encode())
    assert (match.warnings, on_paper(match.events)) == ((), on_paper(log))
    assert write_match(match.rules, log, match.players, {"Event": match.event}) == text


def test_ordinary_names_and_tags_are_kept():
    players, tags = ("Zoë O'Neil, Jr.", "田中"), {"Event": "Spring Open: main", "Round": "Semi-final"}
    match = there_and_back(SHORT[0].rules, SHORT[1], players, tags)
    assert (match.players, match.event, match.round) == (players, *tags.values())


# Run by GNU Backgammon's own Python. Markers divide what it prints into one piece for each file.
IMPORT = """
import json
for path in json.load(open("files.json")):
    print("<<<", flush=True)
    gnubg.command(("load match " if path.endswith("sgf") else "import mat ") + path)
    games = gnubg.match(analysis=0, boards=0)["games"]
    moves = sum(action["action"] == "move" for game in games for action in game["game"])
    last = games[-1]["info"]
    score = [last["score-" + side] + last.get("points-won", 0) * (last["winner"] == side) for side in "XO"]
    found = {"score": score, "games": len(games), "moves": moves, "id": gnubg.positionid()}
    print("\\n>>>" + json.dumps(found), flush=True)
"""


def self_play_script():
    """The commands that make gnubg play itself, quickly and with the same dice each time."""
    script = [
        "set confirm new off",
        "set display off",
        "set automatic game on",
        "set rng mersenne",
        "set seed 7",
    ]
    for seat in (0, 1):
        script.append(f"set player {seat} gnubg")
        script += [f"set player {seat} {kind} evaluation plies 0" for kind in ("chequerplay", "cubedecision")]
    return script


def gnubg_imports(gnubg, folder, texts, suffix="mat"):
    """For each file, what GNU Backgammon made of it, with all that it `said` meanwhile."""
    files = [f"{number}.{suffix}" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        (folder / file).write_text(text, encoding="utf-8")
    (folder / "files.json").write_text(json.dumps(files))
    (folder / "run.py").write_text(
        'gnubg.command("set confirm new off")\ngnubg.command("set jacoby on")' + IMPORT
    )
    run = subprocess.run(
        [gnubg, "-t", "-q", "-r", "-p", "run.py"],
        cwd=folder,
        env={"HOME": folder, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=600,
    )
    pieces = [piece.partition(">>>") for piece in run.stdout.decode(errors="replace").split("<<<")[1:]]
    assert len(pieces) == len(texts), run.stdout
    return [json.loads(found.splitlines()[0]) | {"said": said} for said, _, found in pieces]


def complaints(said):
    words = ("warning", "error", "unrecogni", "invalid", "illegal", "doesn't follow", "not a valid")
    return [line for line in said.splitlines() if any(word in line.lower() for word in words)]


def test_gnubg_imports_fifty_exports_to_the_same_score(gnubg, tmp_path):
    sets = [replace(SESSION, jacoby=True) if n % 10 == 9 else Rules(length=2 + n % 4) for n in range(50)]
    matches = [play_match(replace(rules, games=(GAMES[n % 3],)), n) for n, rules in enumerate(sets)]
    everything = [event for _, log in matches for event in log]
    assert {ev.Took, ev.Dropped, ev.Accepted, ev.Passed} <= {type(event) for event in everything}
    assert sum(isinstance(event, ev.GameStarted) and event.crawford for event in everything) >= 5
    texts = [
        write_match(state.rules, log, (AWKWARD[n % len(AWKWARD)], AWKWARD[n // 5]), {"Event": "Game 1: Open"})
        for n, (state, log) in enumerate(matches)
    ]
    for (state, log), found in zip(matches, gnubg_imports(gnubg, tmp_path, texts), strict=True):
        cap = state.rules.length if state.rules.goal is Goal.POINTS else 10**6
        assert complaints(found["said"]) == []
        assert tuple(min(points, cap) for points in found["score"]) == state.score
        assert found["games"] == state.game.number
        assert found["moves"] >= sum(isinstance(event, ev.Moved | ev.Passed) for event in log)


def test_gnubg_would_complain_of_a_bad_export(gnubg, tmp_path):
    text = " 1 point match\n Game 1\n Ann : 0    Ben : 0\n  1) 31: 8/5 6/5      Shrugs\n"
    assert complaints(gnubg_imports(gnubg, tmp_path, [text])[0]["said"])


def test_gnubg_follows_a_house_start_and_an_illegal_play(gnubg, tmp_path):
    logs = [
        (state.rules, log)
        for seed in range(4)
        for state, log in [play_match(Rules(start=HOUSE_START), seed, 3)]
    ]
    for rows in ("  1) 31: 8/5 6/5    42: 8/4 6/3\n  2) 65: 24/13\n", "  1) 31: 8/5 6/4    42: 8/4 6/4\n"):
        match = read_match(f" 3 point match\n Game 1\n Ann : 0    Ben : 0\n{rows}".encode())
        logs.append((match.rules, match.events))
    texts = [write_match(rules, log, PLAYERS) for rules, log in logs]
    for (rules, log), found in zip(logs, gnubg_imports(gnubg, tmp_path, texts), strict=True):
        position = replay(rules, log).game.position
        assert complaints(found["said"]) == []
        assert found["id"] in {write_position_id(seen_by(seat, position)) for seat in (0, 1)}


def test_we_read_what_gnubg_plays_and_exports(gnubg, tmp_path):
    script = self_play_script()
    for game, name in (("backgammon", "standard"), ("nackgammon", "nackgammon")):
        script += [f"set variation {name}", "new match 5", f"export match mat {game}.mat"]
    subprocess.run(
        [gnubg, "-t", "-q", "-r"],
        input="".join(f"{line}\n" for line in script).encode(),
        cwd=tmp_path,
        env={"HOME": tmp_path},
        capture_output=True,
        timeout=600,
    )
    for game in ("backgammon", "nackgammon"):
        match = read_match((tmp_path / f"{game}.mat").read_bytes())
        assert (match.variant, max(match.score), match.warnings) == (game, 5, ())
