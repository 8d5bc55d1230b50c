"""Odds by the best method that is cheap enough. Budgets count work, never time, so an answer repeats."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tournaments.formats.odds import goals
from tournaments.formats.odds.event_runs import EventRuns
from tournaments.formats.odds.goals import Aims, Chances, Form
from tournaments.formats.odds.playouts import Playouts
from tournaments.formats.odds.tree import tree_odds
from tournaments.formats.playing_on import Course, matches_in, matches_left
from tournaments.formats.ratings import win_chance
from tournaments.formats.settings import Format, Seeding
from tournaments.formats.stage import Entry

#: A playout's work is its fixtures and twice its entries.
EXACT_WORK, SAMPLE_WORK = 24_000, 16_000
FEWEST_PLAYOUTS = 500
#: In arrays, a run's work is its matches and its entries.
ARRAY_WORK = 1_200_000
FEWEST_RUNS, MOST_RUNS = 100, 5000
_TREES = (Format.SINGLE_ELIMINATION, Format.CONSOLATION)


class Odds(NamedTuple):
    chances: Chances
    #: How many times the event was simulated for the title's odds. None when they are exact.
    runs: int | None


def odds(course: Course, form: Form, aims: Aims, seed: int) -> Odds:
    """For an event whose first stage is drawn."""
    stage = course.stages[-1]
    tree = tree_odds(course, form) if stage.settings.format in _TREES else {}
    exact = tree if tree and tree[goals.TITLE] else {}  # else its champion is disqualified, or all have left
    if exact and not (aims.paid or aims.ladder):
        return Odds(exact, None)
    left = matches_left(course)
    work = sum(len(each.fixtures) + 2 * len(each.entries) for each in course.stages)
    work += left if course.later or stage.settings.format.is_swiss else 0
    if not left or math.log2(EXACT_WORK / work) >= left:
        return Odds(Playouts(course, form, aims).every_way(), None)
    if (runs := SAMPLE_WORK // work) >= FEWEST_PLAYOUTS:
        sampled = Playouts(course, form, aims).sample(runs, seed)
    else:
        runs = _runs(left + len(stage.results) + len(stage.entries))
        sampled = EventRuns(course, form, aims, stage.entries, runs, seed).play()
        if aims.paid and course.index:  # those who went out in an earlier stage have their places already
            settled = Playouts(course, form, aims).as_it_stands()[goals.PRIZE]
            sampled[goals.PRIZE].update(dict.fromkeys(settled.keys() - set(stage.entries), 1))
    return Odds({**sampled, **exact}, None if exact else runs)


def odds_before_the_draw(course: Course, form: Form, aims: Aims, entries: Sequence[Entry], seed: int) -> Odds:
    """Each run makes its own draw. For a draw by hand, `entries` come best first."""
    runs = _runs(matches_in(course.later, len(entries)) + len(entries))
    chances = EventRuns(course, form, aims, entries, runs, seed).play()
    if (
        course.later[0].seeding is not Seeding.MANUAL
    ):  # equal ratings have equal chances, whatever the lots gave
        alike = defaultdict(list)
        for entry in entries:
            alike[form.ratings[entry]].append(entry)
        for shares in chances.values():
            for level in alike.values():
                shares.update(dict.fromkeys(level, fmean(shares[entry] for entry in level)))
    return Odds(chances, runs)


def _runs(work: int) -> int:
    return min(max(ARRAY_WORK // work, FEWEST_RUNS), MOST_RUNS)


def chance_at_score(between_equals: float, rating: float, opponent: float, away: tuple[int, int]) -> float:
    """A match equity, with its odds multiplied by those that the ratings give over what is left to play."""
    stronger = win_chance(rating, opponent, max(1, round(sum(away) / 2)))
    return between_equals * stronger / (between_equals * stronger + (1 - between_equals) * (1 - stronger))
