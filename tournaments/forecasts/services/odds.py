"""An event's odds, worked out once for each edition by whoever first wants them: a reader or a worker."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors import editions
from tournaments.brackets.selectors.specs import check_size
from tournaments.core.refusals import Invalid, Missing
from tournaments.core.shelf import Edition, Shelf
from tournaments.forecasts.models import VERSION, Moment, StoredOdds
from tournaments.forecasts.selectors.course import aims_of, course_of, form_of
from tournaments.formats.forecast import forecast
from tournaments.formats.odds import choosing
from tournaments.formats.odds.goals import TITLE, Aims, Goal
from tournaments.formats.odds.playouts import Playouts
from tournaments.formats.playing_on import Course
from tournaments.formats.settings import Impossible
from tournaments.matches.terms import check_version

WORK_OUT = "forecasts.work_out_odds"
MOST_FIGURES = 100_000  # over all the events that a process keeps
#: How many entries' chances a point of the history holds, the best first.
IN_A_MOMENT = 256


class Row(NamedTuple):
    entry: Entry
    chances: dict[Goal, float]

    @property
    def title(self) -> float:
        return self.chances[TITLE]


@dataclass(frozen=True)
class Odds:
    chances: Mapping[Goal, Mapping[int, float]]
    #: How many times the event was simulated. None where the title's odds are exact.
    runs: int | None = None

    @cached_property
    def order(self) -> list[int]:
        """Entry ids, the favourite first."""
        others = {entry: sum(each.get(entry, 0) for each in self.chances.values()) for entry in self.titles}
        return sorted(self.titles, key=lambda entry: (-round(self.titles[entry], 9), -others[entry], entry))

    @property
    def titles(self) -> Mapping[int, float]:
        """Has everyone who is in the field."""
        return self.chances.get(TITLE, {})

    def rows(self, entries: Iterable[Entry]) -> list[Row]:
        known = {entry.pk: entry for entry in entries}
        return [
            Row(known[pk], {goal: each.get(pk, 0) for goal, each in self.chances.items()})
            for pk in self.order
            if pk in known
        ]

    def to_json(self) -> dict[str, Any]:
        goals = [[*goal, list(each.items())] for goal, each in self.chances.items()]
        return {"version": VERSION, "runs": self.runs, "goals": goals}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Odds":
        check_version(data["version"], VERSION)
        return cls({Goal(*goal): dict(each) for *goal, each in data["goals"]}, data["runs"])


_known: Shelf[Odds] = Shelf(MOST_FIGURES, lambda odds: 1 + sum(map(len, odds.chances.values())))


def check_shown(tournament: Tournament) -> None:
    if not tournament.show_odds:
        raise Missing(_("This event does not show odds."), "odds_off")


def current(tournament: Tournament) -> Odds:
    """Empty where there are none to give. Not for use under a lock."""
    check_shown(tournament)
    edition = editions.of_event(tournament.slug)
    return _known.get(tournament.pk, edition, lambda: _stored_or_new(tournament.pk, edition))


def work_out(tournament_id: int) -> None:
    """So that the history has a point although nobody was looking."""
    if tournament := Tournament.objects.filter(pk=tournament_id, show_odds=True).first():
        _stored_or_new(tournament_id, editions.of_event(tournament.slug))


def _stored_or_new(tournament_id: int, edition: Edition) -> Odds:
    tournament = Tournament.objects.filter(pk=tournament_id).first()  # at least as new as the edition
    if tournament is None:
        return Odds({})
    aims = aims_of(tournament)
    stamp = sha256(repr((edition.stamp, aims.ladder, aims.has_above, aims.has_below)).encode()).hexdigest()
    if stored := StoredOdds.objects.filter(pk=tournament_id, stamp=stamp).first():
        return Odds.from_json(stored.figures)
    course = course_of(tournament)
    odds = _work_out(tournament, course, aims) if course else Odds({})
    if tournament.status != Tournament.Status.OPEN:
        _store(
            tournament,
            stamp,
            odds,
            sum(len(each.results) for each in course.stages) if course and course.stages else None,
        )
    return odds


def _work_out(tournament: Tournament, course: Course, aims: Aims) -> Odds:
    """The seed is the event's id and never that of its draw, which would give an unpublished draw away."""
    entries = list(tournament.entries.select_related("player"))
    form = form_of(tournament, entries)
    if course.stages:
        field = course.stages[0].entries + course.stages[-1].entries
        if tournament.status == Tournament.Status.FINISHED:
            found = choosing.Odds(Playouts(course, form, aims).as_it_stands(), None)
        else:
            found = choosing.odds(course, form, aims, tournament.pk)
    else:
        entered = [each for each in entries if each.status == Entry.Status.ENTERED]
        field = [
            each.pk for each in sorted(entered, key=lambda each: (each.seed is None, each.seed, each.pk))
        ]
        try:
            check_size(forecast(course.later, len(field)))
        except (Impossible, Invalid):  # it cannot start with these
            return Odds({})
        found = choosing.odds_before_the_draw(course, form, aims, field, tournament.pk)
    chances = {
        goal: {entry: min(1, each) for entry, each in shares.items() if each}
        for goal, shares in found.chances.items()
    }
    chances[TITLE] = dict.fromkeys(field, 0.0) | chances.get(TITLE, {})
    return Odds({goal: chances[goal] for goal in sorted(chances, key=_in_order)}, found.runs)


def _in_order(goal: Goal) -> tuple[bool, int, int, str]:
    """The title, what else is won at the end, and then the rounds from the last."""
    return goal != TITLE, -goal.stage if goal.stage else -1000, -goal.round, goal.kind


@transaction.atomic
def _store(tournament: Tournament, stamp: str, odds: Odds, results: int | None) -> None:
    """Unless the event has moved on meanwhile. A correction takes the points after it out of the history."""
    unchanged = Tournament.objects.select_for_update(no_key=True).filter(
        pk=tournament.pk, revision=tournament.revision
    )
    if not unchanged.values_list("pk").first():
        return
    latest = {"revision": tournament.revision, "stamp": stamp, "figures": odds.to_json()}
    StoredOdds.objects.update_or_create(latest, tournament=tournament)
    if results is not None:
        titles = [
            [entry, round(chance, 4)] for entry in odds.order[:IN_A_MOMENT] if (chance := odds.titles[entry])
        ]
        Moment.objects.filter(tournament=tournament, results__gte=results).delete()
        Moment.objects.create(
            tournament=tournament, results=results, figures={"version": VERSION, "titles": titles}
        )
