"""A knock-out's own fixtures, played in every run at once."""

from collections import defaultdict

import numpy as np

from tournaments.formats import fixtures as feeds
from tournaments.formats.fixtures import SIDE_DRAWS, Fixture, Section
from tournaments.formats.odds import goals
from tournaments.formats.odds.runs import NOBODY, UNPLACED, Floats, Ints, Runs
from tournaments.formats.playing_on import Course
from tournaments.formats.resolve import resolve
from tournaments.formats.stage import Stage

_FINALS = 1000  # beyond any round


class KnockoutRuns:
    """`seats` has the holder of each seed in each run. Only a stage that is drawn has results to respect."""

    def __init__(
        self, runs: Runs, course: Course, index: int, stage: Stage, seats: Ints, under_way: dict[str, float]
    ) -> None:
        self.runs, self.course, self.index, self.stage, self.seats = runs, course, index, stage, seats
        self.under_way, self.is_drawn = under_way, index < len(course.stages)
        self.gone, self.willing = runs.among(stage.withdrawn), runs.among(stage.last_chance)
        self.nobody = np.full(runs.count, NOBODY, np.intp)
        self.winners: dict[str, Ints] = {}
        self.losers: dict[str, Ints] = {}
        sources = [(source, each.key) for each in stage.fixtures for source in each.sources]
        claimed = {source.key for source, _ in sources if isinstance(source, feeds.LoserOf)}
        self.onward = {
            s.key: key for s, key in sources if isinstance(s, feeds.WinnerOf) and key not in claimed
        }

    def play(self) -> dict[Section, Floats]:
        """How far each player got in each flight: higher is better, and equals share a place."""
        runs, stage = self.runs, self.stage
        depths: dict[Section, Floats] = defaultdict(lambda: runs.by_player(UNPLACED))
        decided = {key: each for key, each in resolve(stage).items() if each.decided} if self.is_drawn else {}
        reached: dict[goals.Goal, list[Ints]] = defaultdict(list)
        rounds = goals.main_rounds(stage.fixtures)
        for fixture in stage.fixtures:
            if pairing := decided.get(fixture.key):
                first, second, winner, loser = (
                    np.full(runs.count, column)
                    for column in runs.columns([*pairing.entries, pairing.winner, pairing.loser])
                )
            else:
                first, second, winner, loser = self._decide(fixture)
            self.winners[fixture.key], self.losers[fixture.key] = winner, loser
            _place(depths, fixture, runs.rows[:, 0], (first, second), winner)
            if goal := goals.round_goal(self.index, stage.settings, fixture, rounds):
                reached[goal] += [first, second]
        for goal, seats in reached.items():
            runs.tally(goal, self._present(np.concatenate(seats)))
        return depths

    def _decide(self, fixture: Fixture) -> tuple[Ints, Ints, Ints, Ints]:
        first, second = (self._present(self._seat(source)) for source in fixture.sources)
        if (fixture.section, fixture.round) == (Section.FINAL, 2):
            # It is played only where the winner of the upper bracket lost the first.
            final = next(each for each in self.stage.fixtures if each.key == fixture.feeders[0])
            needed = (self.losers[final.key] == self._seat(final.sources[0])) & (
                self.losers[final.key] != NOBODY
            )
            first, second = np.where(needed, first, NOBODY), np.where(needed, second, NOBODY)
        known = np.array([self.under_way[fixture.key]]) if fixture.key in self.under_way else None
        won = self.runs.first_wins(first, second, self.course.length(self.index, fixture), known)
        won = (won | (second == NOBODY)) & (first != NOBODY)
        return first, second, np.where(won, first, second), np.where(won, second, first)

    def _present(self, players: Ints) -> Ints:
        return np.where(self.gone[players], NOBODY, players)

    def _seat(self, source: feeds.Source) -> Ints:
        match source:
            case feeds.Seed(number) if number <= self.seats.shape[1]:
                return self.seats[:, number - 1]
            case feeds.WinnerOf(key):
                return self.winners[key]
            case feeds.LoserOf(key):
                return self.losers[key]
            case feeds.WillingLoserOf(key):
                return np.where(self.willing[self.losers[key]], self.losers[key], NOBODY)
            case feeds.FirstLoserOf(key):
                later = self.losers.get(self.onward.get(key, ""), self.nobody)
                after_a_bye = np.where(later == self.winners[key], later, NOBODY)
                return np.where(self.losers[key] == NOBODY, after_a_bye, self.losers[key])
        return self.nobody


def _place(
    depths: dict[Section, Floats], fixture: Fixture, rows: Ints, seats: tuple[Ints, Ints], winner: Ints
) -> None:
    depth = depths[fixture.section if fixture.section in SIDE_DRAWS else Section.MAIN]
    if fixture.section is not Section.THIRD_PLACE:
        for players in seats:
            depth[rows, players] = fixture.round + _FINALS * (fixture.section is Section.FINAL)
    depth[rows, winner] += 0.5
