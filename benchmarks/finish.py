"""How often the forecast's 80% range holds the finish of a simulated evening.

`python -m benchmarks.finish [--evenings N]`. An evening is played a match at a time by the formats' own code,
without the forecast's scheduler or its model of time. A match has the turns of one that two bots played. The
seconds a turn are drawn for each evening and each player, and the forecast is told neither.
"""

import argparse
import heapq
import math
from random import Random
from statistics import median, stdev

from benchmarks.judging.events import any_event
from benchmarks.judging.players import player
from benchmarks.verdicts import Verdicts
from engine.bots.table import play_match
from engine.rules.events import Moved, Passed
from engine.rules.rules import Rules
from tournaments.formats.playing_on import Course, next_matches
from tournaments.formats.progress import with_next_round
from tournaments.formats.timing.finish import Going, Room, finish
from tournaments.formats.timing.pace import AT_A_BOARD, Timed

LENGTHS, MATCHES = (3, 5, 7), 40
SECONDS_A_TURN = (9, 19)
PLAYERS_DIFFER = 0.2
MINUTES_TO_SET_UP = (1, 4)
STAGES = ("before the start", "after the first result", "halfway", "three quarters through")


def turns_by_length() -> dict[int, list[int]]:
    found = {}
    for length in LENGTHS:
        logs = (
            play_match(Rules(length=length), [player("normal")] * 2, seed)[1]
            for seed in range(length * 100, length * 100 + MATCHES)
        )
        turns = found[length] = [sum(isinstance(event, Moved | Passed) for event in log) for log in logs]
        print(f"To {length}: median {median(turns):.0f} turns, spread {stdev(map(math.log, turns)):.2f}")
    return found


def evening(course: Course, turns: dict[int, list[int]], rng: Random) -> list[tuple[float, Course, Room]]:
    """The time, and what a director would know, at the start and after each result."""
    entries, pace = course.stages[0].entries, rng.uniform(*SECONDS_A_TURN)
    tables = rng.choice([None, max(2, len(entries) // 3)])
    speeds = {entry: pace * rng.lognormvariate(0, PLAYERS_DIFFER) for entry in entries}
    now, moments = 0.0, []
    finished: list[Timed] = []
    playing: list[tuple[float, float, str]] = []  # each match's end, start and key
    while True:
        course, ready = next_matches(course)
        if course.stages[-1].settings.continuous:
            course, ready = next_matches(course.with_stage(with_next_round(course.stages[-1])))
        by_key = {each.fixture.key: each for each in ready}
        lengths = {key: course.length(course.index, each.fixture) for key, each in by_key.items()}
        for key, pairing in by_key.items():
            busy = {entry for _, _, other in playing for entry in by_key[other].players}
            if busy.isdisjoint(pairing.players) and len(playing) < (tables or len(entries)):
                minutes = (
                    rng.choice(turns[lengths[key]]) * sum(speeds[each] for each in pairing.players) / 120
                )
                heapq.heappush(playing, (now + minutes + rng.uniform(*MINUTES_TO_SET_UP), now, key))
        going = {key: Going(lengths[key], now - began) for _, began, key in playing}
        moments.append((now, course, Room(AT_A_BOARD, tables, tuple(finished), going)))
        if not playing:
            return moments
        now, began, key = heapq.heappop(playing)
        finished.append(Timed(lengths[key], now - began))
        course = course.won_by([(by_key[key], rng.choice(by_key[key].players))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=240)
    evenings, turns = parser.parse_args().evenings, turns_by_length()
    early, late = [0] * len(STAGES), [0] * len(STAGES)
    for number in range(evenings):
        rng = Random(number)
        moments = evening(any_event(number, rng)[1], turns, rng)
        for stage, at in enumerate((0, 1, len(moments) // 2, len(moments) * 3 // 4)):
            now, course, room = moments[at]
            first, _, last = finish(course, room, number).range
            early[stage] += moments[-1][0] - now < first
            late[stage] += moments[-1][0] - now > last
    verdicts = Verdicts()
    for name, sooner, later in zip(STAGES, early, late, strict=True):
        held = 1 - (sooner + later) / evenings
        figure = f"{name}: {held:.0%} of {evenings} in the range, {sooner} sooner and {later} later"
        verdicts.judge(figure, "70% to 90%", 0.7 <= held <= 0.9)
    verdicts.exit()


if __name__ == "__main__":
    main()
