"""A round robin or a Swiss, played in every run at once.

The real pairing is a matching, which is too slow for this. Rounds that are not yet paired start from the same
order, and then undo their rematches by exchanging neighbours.
"""

from itertools import product

import numpy as np

from tournaments.formats.fixtures import Fixture, Nobody, Section, Seed
from tournaments.formats.league import league_points
from tournaments.formats.odds.runs import NOBODY, UNPLACED, Flags, Floats, Ints, Runs, level_starts
from tournaments.formats.playing_on import Course
from tournaments.formats.records import records_of, struck_out
from tournaments.formats.resolve import resolve
from tournaments.formats.round_robin import groups_of
from tournaments.formats.settings import Format, Scoring, TieBreak
from tournaments.formats.stage import Stage
from tournaments.formats.swiss import rounds_paired, total_rounds

_FAR = 10_000.0  # more than any score


class TableRuns:
    """Arrays have a column for each seat of the stage, whose holder in each run is in `seats`."""

    def __init__(
        self, runs: Runs, course: Course, index: int, stage: Stage, seats: Ints, under_way: dict[str, float]
    ) -> None:
        self.runs, self.course, self.index, self.stage, self.under_way = runs, course, index, stage, under_way
        self.settings, self.scoring = stage.settings, stage.settings.scoring or Scoring()
        self.seat_of = {entry: seat for seat, entry in enumerate(stage.entries)}
        self.holders = seats[:, [at for at, entry in enumerate(stage.seats) if entry is not None]]
        self.pairings = list(resolve(stage).values())
        self.records = records_of(stage, self.pairings)
        records = self.records.values()
        self.wins, self.losses = (
            self._each([r.score for r in records]),
            self._each([r.losses for r in records]),
        )
        self.byes = self._each([r.byes for r in records])
        self.points = self._each(
            list(league_points(stage, self.pairings).values()) or [r.score for r in records]
        )
        self.present = np.array([entry not in stage.withdrawn for entry in stage.entries])
        beaten = [
            (self.seat_of[one], self.seat_of[other])
            for one, r in self.records.items()
            for other in r.defeated
        ]
        pairs = np.array(beaten, np.intp).reshape(-1, 2)
        #: Winners and losers, by seat. NOBODY where a run has no such match.
        self.meetings = [(self._each(pairs[:, 0]).astype(np.intp), self._each(pairs[:, 1]).astype(np.intp))]
        #: Each seat's opponent in each round, for a Swiss.
        self.met = [
            self._each([self.seat_of[r.opponents[n]] if n < len(r.opponents) else NOBODY for r in records])
            for n in range(max(len(r.opponents) for r in records) if self.settings.format.is_swiss else 0)
        ]

    def _each(self, values: "list[float] | list[int] | Ints") -> Floats:
        return np.tile(np.array(values, np.float64), (self.runs.count, 1))

    def play(self) -> Floats:
        """Each seat's merit at the end, after the tie-breaks."""
        self._play_fixtures()
        number = rounds_paired(self.stage)
        while (playing := self._still_playing(number := number + 1)).any():
            self._play_round(number, playing)
        merit = self.points
        if self.settings.format is Format.LIVES_SWISS:
            merit = np.maximum(self.settings.lives - self.losses, 0) * self.present * _FAR + self.wins
        merit = self._with_tie_breaks(np.round(merit * 1000))
        barred = struck_out(self.stage, self.pairings) | self.stage.disqualified
        return np.where([entry in barred for entry in self.stage.entries], UNPLACED, merit)

    def groups(self) -> list[Ints]:
        return [np.array([self.seat_of[entry] for entry in group]) for group in groups_of(self.stage)]

    def _play_fixtures(self) -> None:
        left = [each for each in self.pairings if not each.decided and len(each.players) == 2]
        if left:
            first, second = (
                self._each([self.seat_of[each.players[n]] for each in left]).astype(np.intp) for n in (0, 1)
            )
            lengths = np.array([self.course.length(self.index, each.fixture) for each in left], np.float64)
            known = np.array([self.under_way.get(each.fixture.key, np.nan) for each in left])
            self._meet(first, second, lengths, known if self.under_way else None)

    def _still_playing(self, number: int) -> Flags:
        playing = self.present & (
            self.losses < (self.settings.lives if self.settings.format is Format.LIVES_SWISS else _FAR)
        )
        if self.settings.format is Format.LIVES_SWISS:
            goes_on = playing.sum(axis=1) > (self.settings.advance or 1)
        else:
            goes_on = (playing.sum(axis=1) > 1) & (
                self.settings.format is Format.SWISS and number <= total_rounds(self.stage)
            )
        found: Flags = playing & goes_on[:, None]
        return found

    def _play_round(self, number: int, playing: Flags) -> None:
        rows, is_swiss = self.runs.rows, self.settings.format is Format.SWISS
        scores = np.where(playing, self.wins if is_swiss else -self.losses, -_FAR)
        places = _top_against_bottom(scores)
        odd = np.flatnonzero(playing.sum(axis=1) % 2)
        resting = np.where(playing, self.byes * _FAR - places, np.inf)[odd].argmin(axis=1)
        playing[odd, resting] = False
        self.byes[odd, resting] += 1
        self.wins[odd, resting] += 1
        self.points[odd, resting] += self.scoring.walkover if self.settings.scoring else 1
        order = np.argsort(np.where(playing, places, _FAR), axis=1)[:, : playing.sum(axis=1).max()]
        order = np.where(playing[rows, order], order, NOBODY)
        first, second = order[:, ::2], order[:, 1::2]
        self._undo_rematches(first, second)
        from_final = total_rounds(self.stage) - number if is_swiss else None
        fixture = Fixture("", Section.MAIN, number, from_final, (Seed(1), Nobody()))
        self._meet(first, second, self.course.length(self.index, fixture))

    def _undo_rematches(self, first: Ints, second: Ints) -> None:
        """A table with a rematch exchanges a player with one nearby, if that makes for fewer."""
        if not self.met:
            return
        met, tables = np.stack(self.met, axis=2), (first != NOBODY).sum(axis=1)

        def repeats(runs: Ints, one: Ints, other: Ints) -> Ints:
            found: Ints = (met[runs, one] == other[:, None]).sum(axis=1)
            return found

        runs, at = np.nonzero(first != NOBODY)
        for step, side in product((1, -1, 2, -2), (first, second)):
            again = repeats(runs, first[runs, at], second[runs, at]) > 0
            runs, at = runs[again], at[again]
            partner = second if side is first else first
            for turn in range(abs(step) + 1):  # so that no two exchanges touch one table
                now = (at % (abs(step) + 1) == turn) & (at + step >= 0) & (at + step < tables[runs])
                run, here, there = runs[now], at[now], at[now] + step
                stays, leaves, comes, waits = (
                    first[run, here],
                    second[run, here],
                    side[run, there],
                    partner[run, there],
                )
                before = repeats(run, stays, leaves) + repeats(run, comes, waits)
                better = repeats(run, stays, comes) + repeats(run, leaves, waits) < before
                second[run, here], side[run, there] = (
                    np.where(better, comes, leaves),
                    np.where(better, leaves, comes),
                )

    def _meet(self, first: Ints, second: Ints, lengths: Floats | int, known: Floats | None = None) -> None:
        runs, rows = self.runs, self.runs.rows
        players = self.holders[rows, first], self.holders[rows, second]
        won = runs.first_wins(*players, lengths, known)
        winners, losers = np.where(won, first, second), np.where(won, second, first)
        wins, losses = self._total(winners), self._total(losers)
        self.wins += wins
        self.losses += losses
        self.points += self.scoring.win * wins + self.scoring.loss * losses
        if self.scoring.lower_pr:
            self.points += self.scoring.lower_pr * self._total(
                np.where(runs.first_wins(*players, lengths), first, second)
            )
        self.meetings.append((winners, losers))
        if self.settings.format.is_swiss:
            self.met.append(self._total(first, second + 1) + self._total(second, first + 1) - 1)

    def _total(self, seats: Ints, amounts: "Floats | Ints | Flags | None" = None) -> Floats:
        """For each run and seat, the sum of the amounts beside it."""
        width = len(self.present) + 1  # the first is NOBODY's
        cells = (self.runs.rows * width + seats + 1).ravel()
        sums = np.bincount(cells, None if amounts is None else amounts.ravel(), self.runs.count * width)
        return sums.reshape(-1, width)[:, 1:].astype(np.float64)

    def _with_tie_breaks(self, merit: Floats) -> Floats:
        winners, losers = (np.concatenate(side, axis=1) for side in zip(*self.meetings, strict=True))
        rows = self.runs.rows
        for tie_break in self.settings.tie_breaks:
            if tie_break is TieBreak.HEAD_TO_HEAD:
                figure = self._total(winners, merit[rows, winners] == merit[rows, losers])
            elif tie_break is TieBreak.SONNEBORN_BERGER:
                figure = self._total(winners, self.wins[rows, losers])
            elif tie_break in (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT):
                figure = self._total(winners, self.wins[rows, losers]) + self._total(
                    losers, self.wins[rows, winners]
                )
                if tie_break is TieBreak.BUCHHOLZ_CUT and self.met:
                    faced = [
                        np.where(met == NOBODY, 0, self.wins[rows, met.astype(np.intp)]) for met in self.met
                    ]
                    figure -= np.min(faced, axis=0)
            else:
                figure = self._each(self._so_far(tie_break))
            figure = 2 * (figure - figure.min())  # a draw makes halves
            merit = merit * (figure.max() + 1) + figure
        return merit

    def _so_far(self, tie_break: TieBreak) -> list[float]:
        """Scores and PRs are not foreseen, so these count as they stand."""
        if tie_break is TieBreak.MEAN_PR:
            known = self.course.mean_pr if self.index < len(self.course.stages) else {}
            usual = sum(known.values()) / (len(known) or 1)
            return [round(-100 * known.get(entry, usual)) for entry in self.records]
        return [
            r.scored if tie_break is TieBreak.BOARDS_WON else r.point_difference
            for r in self.records.values()
        ]


def _top_against_bottom(scores: Floats) -> Ints:
    """Each seat's place in the order of pairing: by score, with each score's two halves interleaved."""
    order, at = np.argsort(-scores, axis=1, kind="stable"), np.arange(scores.shape[1])
    ordered = np.take_along_axis(scores, order, axis=1)
    start = level_starts(ordered)
    half = (len(at) - level_starts(ordered[:, ::-1])[:, ::-1] - start) // 2
    nth = at - start
    places = np.empty_like(order)
    shuffled = np.where(nth < half, 2 * nth, np.where(nth < 2 * half, 2 * (nth - half) + 1, nth))
    np.put_along_axis(places, order, start + shuffled, axis=1)
    return places
