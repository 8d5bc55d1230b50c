"""Odds from playing the event out by the formats' own code: every way that it can go, or a sample of them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from random import Random

from tournaments.formats.chain import overall
from tournaments.formats.league import Finisher
from tournaments.formats.odds import goals
from tournaments.formats.odds.goals import Aims, Chances, Form, Goal
from tournaments.formats.places import places
from tournaments.formats.playing_on import Course, next_matches
from tournaments.formats.ratings import win_chance
from tournaments.formats.resolve import resolve
from tournaments.formats.stage import Entry, Pairing


class Playouts:
    def __init__(self, course: Course, form: Form, aims: Aims) -> None:
        self.start, self.form, self.aims = course, form, aims
        self.chances = goals.no_chances()

    def every_way(self) -> Chances:
        self._branch(self.start, 1)
        return self.chances

    def sample(self, runs: int, seed: int) -> Chances:
        rng = Random(seed)
        for _ in range(runs):
            course, ready = next_matches(self.start)
            while ready:
                winners = [(each, each.players[rng.random() >= self._chance(course, each)]) for each in ready]
                course, ready = next_matches(course.won_by(winners))
            self._count(course, 1 / runs)
        return self.chances

    def as_it_stands(self) -> Chances:
        self._count(self.start, 1)
        return self.chances

    def _branch(self, course: Course, weight: float) -> None:
        course, ready = next_matches(course)
        if not ready:
            self._count(course, weight)
            return
        firsts = [self._chance(course, each) for each in ready]
        for seats in product((0, 1), repeat=len(ready)):
            if share := math.prod(
                1 - first if seat else first for first, seat in zip(firsts, seats, strict=True)
            ):
                winners = ((each, each.players[seat]) for each, seat in zip(ready, seats, strict=True))
                self._branch(course.won_by(winners), weight * share)

    def _chance(self, course: Course, pairing: Pairing) -> float:
        if course.index == self.start.index and pairing.fixture.key in self.form.under_way:
            return self.form.under_way[pairing.fixture.key]
        first, second = (self.form.ratings[entry] for entry in pairing.players)
        return win_chance(first, second, course.length(course.index, pairing.fixture))

    def _count(self, course: Course, weight: float) -> None:
        table = [row for row in overall(course.stages, course.mean_pr) if not row.disqualified]
        champions = [row.entry for row in table if row.rank == 1]
        for entry in champions:
            self.chances[goals.TITLE][entry] += weight / len(champions)
        reached = {*self._reached(course), *self._paid(course)}
        if ladder := self.aims.ladder:
            own = [Finisher(row.entry, row.wins) for row in table]
            divisions: list[list[Finisher]] = [[]] * self.aims.has_above + [own] + [[]] * self.aims.has_below
            moves = ladder.moves(divisions).items()
            reached |= {
                (goals.PROMOTION if move < 0 else goals.RELEGATION, entry) for entry, move in moves if move
            }
        for goal, entry in reached:
            self.chances[goal][entry] += weight

    def _reached(self, course: Course) -> Iterator[tuple[Goal, Entry]]:
        for index in range(self.start.index, len(course.stages)):
            stage = course.stages[index]
            if index > self.start.index:
                yield from ((Goal("stage", index + 1), entry) for entry in stage.entries)
            if stage.settings.format.is_knockout:
                rounds = goals.main_rounds(stage.fixtures)
                for pairing in resolve(stage).values():
                    if goal := goals.round_goal(index, stage.settings, pairing.fixture, rounds):
                        yield from (
                            (goal, entry) for entry in pairing.players if entry not in stage.withdrawn
                        )

    def _paid(self, course: Course) -> Iterator[tuple[Goal, Entry]]:
        """Those who share a place share the prizes of all the places that they fill."""
        level = defaultdict(list)
        for each in places(course.stages, course.mean_pr) if self.aims.paid else ():
            level[each.flight, each.place].append(each.entry)
        for (flight, place), entries in level.items():
            if any((flight, place + step) in self.aims.paid for step in range(len(entries))):
                yield from ((goals.PRIZE, entry) for entry in entries)
