"""A stored event as the values that odds and timing work on. Only what is published goes in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from engine.bots.stakes import Stakes
from engine.rules.rules import Goal
from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.selectors.stages import public_stages
from tournaments.brackets.selectors.standings import mean_pr
from tournaments.formats.odds.choosing import chance_at_score
from tournaments.formats.odds.goals import Aims, Form
from tournaments.formats.playing_on import Course
from tournaments.formats.purse import Purse
from tournaments.formats.ratings import START
from tournaments.formats.settings import Format, Settings, TieBreak
from tournaments.formats.stage import Stage
from tournaments.matches.models import Match
from tournaments.ratings.selectors import ratings_of
from tournaments.seasons.selectors.divisions import division_events

#: Bots have no rating. These are model-chosen, to put the levels in their order about a newcomer's 1500.
BOT_RATINGS = {"easy": 1250.0, "normal": 1550.0, "hard": 1850.0, "expert": 2000.0}


def course_from(stages: Sequence[Stage], chain: Sequence[Settings], schedules: Sequence[Schedule]) -> Course:
    return Course(
        tuple(stages),
        tuple(chain[len(stages) :]),
        lambda index, fixture: schedules[index].terms_for(fixture).rules.length,
    )


def course_of(tournament: Tournament) -> Course | None:
    """None while qualifiers are played, since the field is still open."""
    rows, stages = list(tournament.stages.all()), [facts for _, facts in public_stages(tournament)]
    chain = [row.settings for row in rows]
    if not chain or chain[max(0, len(stages) - 1)].format is Format.QUALIFIER:
        return None
    course = course_from(stages, chain, [Schedule.from_json(row.schedule) for row in rows])
    by_pr = any(TieBreak.MEAN_PR in each.tie_breaks for each in chain)
    return replace(course, mean_pr=mean_pr(tournament)) if by_pr else course


def form_of(tournament: Tournament, entries: Sequence[Entry]) -> Form:
    """A pair or a team has the mean of its members' ratings."""
    people = people_of(entries)
    known = ratings_of(person.pk for members in people.values() for person in members)
    ratings = {
        entry: fmean([BOT_RATINGS.get(person.bot_level, known[person.pk]) for person in members] or [START])
        for entry, members in people.items()
    }
    return Form(ratings, dict(_under_way(tournament, ratings)))


def _under_way(tournament: Tournament, ratings: dict[int, float]) -> Iterator[tuple[str, float]]:
    hosted = Pairing.objects.filter(tournament=tournament).hosted_now().select_related("match")
    for pairing in hosted.exclude(match__score0=0, match__score1=0, match__winner=None):
        match, (first, second) = pairing.match, pairing.entry_ids
        if match is None or first not in ratings or second not in ratings:
            continue
        if (chance := _at_score(match, ratings[first], ratings[second])) is not None:
            yield pairing.key, chance


def _at_score(match: Match, first: float, second: float) -> float | None:
    if match.winner is not None:
        return 1 - match.winner
    state = match.live_state().state
    stakes = Stakes.of(state, 0)
    if (
        state.rules.goal is not Goal.POINTS
        or stakes.away is None
        or (equity := stakes.between_games()) is None
    ):
        return None
    return chance_at_score(equity, first, second, stakes.away)


def aims_of(tournament: Tournament) -> Aims:
    """Prizes count only where the event publishes them."""
    purse = Purse.from_json(tournament.purse) if tournament.purse else None
    aims = Aims(frozenset(prize[:2] for prize in purse.prizes)) if purse and purse.public else Aims()
    league = division_events(tournament.season) if tournament.division and tournament.season else []
    if tournament.season is None or len(league) < 2 or tournament not in league:
        return aims
    return Aims(aims.paid, tournament.season.ladder, tournament != league[0], tournament != league[-1])
