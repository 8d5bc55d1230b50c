"""A whole event in every run at once, for one that is too large to play out a run at a time."""

from collections.abc import Sequence

import numpy as np

from tournaments.formats.apart import keep_apart
from tournaments.formats.chain import fitted
from tournaments.formats.draws import seat
from tournaments.formats.fixtures import Section
from tournaments.formats.odds import goals
from tournaments.formats.odds.goals import Aims, Chances, Form, Goal
from tournaments.formats.odds.knockout_runs import KnockoutRuns
from tournaments.formats.odds.runs import NOBODY, UNPLACED, Flags, Floats, Ints, Runs, level_starts
from tournaments.formats.odds.table_runs import TableRuns
from tournaments.formats.playing_on import Course
from tournaments.formats.settings import Seeding, Settings
from tournaments.formats.stage import Entry, Stage

_A_STAGE = 100_000  # more than any place in one


class EventRuns:
    def __init__(
        self, course: Course, form: Form, aims: Aims, entries: Sequence[Entry], count: int, seed: int
    ) -> None:
        self.course, self.form, self.aims = course, form, aims
        self.runs = Runs(entries, form, count, seed)
        self.merits = {Section.MAIN: self.runs.by_player(UNPLACED)}
        self.wins = self.runs.by_player(0)
        #: In the last table played: each group's players, best first, without those who have left.
        self.ranked: list[Ints] = []

    def play(self) -> Chances:
        course, runs = self.course, self.runs
        if course.stages:
            stage = course.stages[-1]
            seats = np.tile(runs.columns(stage.seats), (runs.count, 1))
            self._play_stage(course.index, stage, seats, dict(self.form.under_way))
        for index, settings in enumerate(course.later, len(course.stages)):
            stage, order = (
                self._qualify(settings, stage.settings.advance or 0) if index else self._draw(settings)
            )
            if index:
                runs.tally(Goal("stage", index + 1), order)
            places = np.array([NOBODY if place is None else place for place in stage.seats])
            self._play_stage(index, stage, np.where(places == NOBODY, NOBODY, order[:, places]), {})
        self._judge()
        return runs.chances

    def _draw(self, settings: Settings) -> tuple[Stage, Ints]:
        """A first stage of places in the order of seeding, and who has each place in each run."""
        runs, size = self.runs, len(self.runs.entries)
        keys = runs.rng.random((runs.count, size))
        if settings.seeding is not Seeding.RANDOM:
            keys += np.arange(size) if settings.seeding is Seeding.MANUAL else -1e6 * runs.ratings[:-1]
        return seat(settings, range(size)), np.argsort(keys, axis=1)

    def _qualify(self, settings: Settings, advance: int) -> tuple[Stage, Ints]:
        runs, groups = self.runs, len(self.ranked)
        advance = min(advance, *(group.shape[1] for group in self.ranked))
        best = np.stack([group[:, :advance] for group in self.ranked], axis=2)  # by run, tier and group
        by_winner = np.argsort(-self.merits[Section.MAIN][runs.rows, best[:, 0]], axis=1)
        order = np.take_along_axis(best, by_winner[:, None, :], axis=2).reshape(runs.count, -1)
        if settings.format.is_knockout and groups > 1:
            tiers = [[(tier * groups + group, group) for group in range(groups)] for tier in range(advance)]
            return seat(settings, keep_apart(tiers)), order
        return seat(fitted(settings, order.shape[1]), range(order.shape[1])), order

    def _play_stage(self, index: int, stage: Stage, seats: Ints, under_way: dict[str, float]) -> None:
        runs, main = self.runs, self.merits[Section.MAIN]
        if stage.settings.format.is_knockout:
            depths = KnockoutRuns(runs, self.course, index, stage, seats, under_way).play()
            self.merits = {
                **depths,
                Section.MAIN: np.maximum(main, depths[Section.MAIN] + _A_STAGE * (index + 1)),
            }
            return
        table = TableRuns(runs, self.course, index, stage, seats, under_way)
        merit, rows = table.play(), runs.rows
        share = table.wins / np.maximum(1, table.wins + table.losses)
        leaving = np.array([entry in stage.departed or entry in stage.withdrawn for entry in stage.entries])
        self.ranked = []
        for group in table.groups():
            order = group[
                np.argsort(-merit[:, group], axis=1, kind="stable")
            ]  # equals in the order of the draw
            players, ordered = table.holders[rows, order], merit[rows, order]
            ranks = level_starts(ordered)
            across = share[rows, order] / 2 * (stage.settings.groups > 1)
            main[rows, players] = np.where(
                ordered == UNPLACED, UNPLACED, _A_STAGE * (index + 1) - ranks + across
            )
            staying = np.argsort(leaving[order], axis=1, kind="stable")
            self.ranked.append(np.where(leaving[order], NOBODY, players)[rows, staying])
        self.wins[rows, table.holders] += table.wins

    def _judge(self) -> None:
        runs, aims = self.runs, self.aims
        barred = runs.among(self.course.stages[-1].disqualified if self.course.stages else ())[:-1]
        merits = {flight: np.where(barred, UNPLACED, merit[:, :-1]) for flight, merit in self.merits.items()}
        main = merits[Section.MAIN]
        order = np.lexsort((runs.rng.random(main.shape), -main)) if aims.ladder else _best(main, runs)
        runs.tally(goals.TITLE, order[:, 0])
        if aims.paid:
            self._tally(goals.PRIZE, np.logical_or.reduce([self._paid(*each) for each in merits.items()]))
        if ladder := aims.ladder:
            placed, places, wins = main != UNPLACED, np.argsort(order, axis=1), self.wins[:, :-1]
            rises = places < ladder.up if ladder.up_wins is None else wins >= ladder.up_wins
            last = places >= placed.sum(axis=1, keepdims=True) - ladder.up
            falls = last if ladder.down_wins is None else wins <= ladder.down_wins
            rises &= placed & aims.has_above
            self._tally(goals.PROMOTION, rises)
            self._tally(goals.RELEGATION, falls & placed & ~rises & aims.has_below)

    def _paid(self, flight: Section, merit: Floats) -> Flags:
        ordered, paid = -np.sort(-merit, axis=1), np.zeros(merit.shape, np.bool_)
        for place in (place for each, place in self.aims.paid if each is flight and place <= merit.shape[1]):
            paid |= merit == ordered[:, place - 1 : place]
        paid &= merit != UNPLACED
        return paid

    def _tally(self, goal: Goal, reached: Flags) -> None:
        self.runs.tally(goal, np.nonzero(reached)[1])


def _best(merit: Floats, runs: Runs) -> Ints:
    """One of the best in each run, by lot."""
    leads = merit == merit.max(axis=1, keepdims=True)
    best: Ints = (leads * (1 + runs.rng.random(merit.shape))).argmax(axis=1)[:, None]
    return best
