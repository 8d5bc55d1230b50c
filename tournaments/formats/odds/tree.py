"""Exact odds in a main draw of any size, in which one loss is the end: round by round, over who can meet."""

import numpy as np
from numpy.typing import NDArray

from tournaments.formats.fixtures import Section
from tournaments.formats.odds import goals
from tournaments.formats.odds.goals import Chances, Form
from tournaments.formats.odds.runs import Floats, win_chances
from tournaments.formats.playing_on import Course
from tournaments.formats.resolve import resolve
from tournaments.formats.stage import Entry

#: Who may hold a seat, and the chance of each. Nobody, for a bye.
_Holders = tuple[NDArray[np.int64], Floats]


def tree_odds(course: Course, form: Form) -> Chances:
    stage, chances = course.stages[-1], goals.no_chances()
    gone, rounds = {*stage.withdrawn, *stage.disqualified}, goals.main_rounds(stage.fixtures)

    def only(entry: Entry | None) -> _Holders:
        present = [] if entry is None or entry in gone else [entry]
        return np.array(present, np.int64), np.ones(len(present))

    winners: dict[str | None, _Holders] = {}
    for key, pairing in resolve(stage).items():
        fixture = pairing.fixture
        if fixture.section is not Section.MAIN:
            continue
        (first, first_in), (second, second_in) = seats = [
            winners[feeder] if entry is None and feeder and not bye else only(entry)
            for entry, feeder, bye in zip(pairing.entries, fixture.feeders, pairing.byes, strict=True)
        ]
        if goal := goals.round_goal(course.index, stage.settings, fixture, rounds):
            for entries, shares in seats:
                chances[goal].update(zip(entries.tolist(), shares.tolist(), strict=True))
        if pairing.decided:
            winners[key] = only(pairing.winner)
        elif not (len(first) and len(second)):
            winners[key] = seats[not len(first)]
        else:
            own, other = (
                np.array([form.ratings[each] for each in side.tolist()]) for side in (first, second)
            )
            wins = win_chances(own[:, None] - other, course.length(course.index, fixture))
            wins = np.full_like(wins, form.under_way[key]) if key in form.under_way else wins
            shares = np.concatenate([first_in * (wins @ second_in), second_in * (first_in @ (1 - wins))])
            winners[key] = np.concatenate([first, second]), shares
        if fixture.round == rounds:
            chances[goals.TITLE].update(zip(winners[key][0].tolist(), winners[key][1].tolist(), strict=True))
    return chances
