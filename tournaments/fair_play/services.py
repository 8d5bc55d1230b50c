"""The evidence on an event's players, gathered when a director asks. No flag is stored or acted on."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from players.models import Player, SideMember, User
from tournaments.analysis.care import Care
from tournaments.analysis.selectors import own_play
from tournaments.analysis.services.summaries import Outing, outings
from tournaments.brackets.models import Pairing, Tournament
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.services.locking import require
from tournaments.fair_play import strength, trading
from tournaments.fair_play.trading import Meeting, Pattern
from tournaments.formats.ratings import win_chance
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.ratings.models import Change

#: A pair is judged by this many of its latest meetings.
MEETINGS = 40
_FEWEST_MEETINGS = 3
_BEYOND_TELLING = 1e-6
_GIVEN_UP = (Match.Ending.FORFEIT, Match.Ending.TIME, Match.Ending.ABSENT)
_GAMES = {"backgammon", "nackgammon", "portes"}
_PEOPLE = Q(user__isnull=False, bot_level="", is_engine=False)


class Form(NamedTuple):
    """Some matches' play, with its doubt."""

    decisions: int
    weighted_pr: float
    low: float
    high: float
    hard: int
    hard_found: int

    @classmethod
    def of(cls, care: Care) -> "Form | None":
        weighted_pr, low, high = (round(each, 2) for each in (care.weighted_pr, *strength.interval(care)))
        return (
            cls(care.decisions, weighted_pr, low, high, care.hard, care.hard_found)
            if care.decisions
            else None
        )


class PlayerReview(NamedTuple):
    player: Player
    signs: tuple[strength.Sign, ...]
    recent: Form | None
    record: Form | None
    matches: list[Outing]

    @property
    def is_enough(self) -> bool:
        return self.recent is not None and self.recent.decisions >= strength.FEWEST_DECISIONS


class Throwing(NamedTuple):
    player: Player
    in_losses: Form | None
    elsewhere: Form | None


class PairReview(NamedTuple):
    players: tuple[Player, Player]
    patterns: list[Pattern]
    rated: int
    wins: int  # the first's
    expected_wins: float
    hosted: int
    given_up: int
    by_chance: dict[Pattern, float]
    throwing: list[Throwing]

    @property
    def one_in(self) -> int | None:
        """Of so many honest pairs, at most one would show the least likely pattern. A round number."""
        rarest = max(min(self.by_chance.values()), _BEYOND_TELLING)
        return 10 ** math.floor(-math.log10(rarest)) if rarest < trading.UNLIKELY else None


class Review(NamedTuple):
    players: list[PlayerReview]  # the flagged first
    pairs: list[PairReview]  # only the flagged


def review(actor: User, tournament: Tournament) -> Review:
    require(role(actor, tournament), Role.OWNER)
    entered = tournament.entries.values("player")
    members = SideMember.objects.filter(side__in=entered).values("person")
    entrants = Player.objects.filter(_PEOPLE, Q(pk__in=entered) | Q(pk__in=members))
    here = set(Pairing.objects.filter(tournament=tournament, match__gt=0).values_list("match", flat=True))
    hosted = own_play().exclude(kind=Match.Kind.IMPORTED)
    if tournament.finished_at:
        hosted = hosted.filter(finished_at__lte=tournament.finished_at)
    careers = {player: [each for each in outings(player, hosted) if _is_weighed(each)] for player in entrants}
    players = [_player(player, career, here) for player, career in careers.items() if career]
    players.sort(
        key=lambda each: (-len(each.signs), not each.is_enough, each.recent.weighted_pr if each.recent else 0)
    )
    return Review(players, _pairs(entrants, {player.pk: career for player, career in careers.items()}))


def _is_weighed(outing: Outing) -> bool:
    """What people manage is known only for backgammon, and errors in other games are of another size."""
    return bool(outing.care.decisions) and set(Terms.from_json(outing.match.terms).rules.games) <= _GAMES


def _player(player: Player, career: Sequence[Outing], here: set[int]) -> PlayerReview:
    marked = [n for n, each in enumerate(career) if each.match.pk in here]
    run, found = strength.review([each.care for each in career], marked)
    return PlayerReview(
        player, found.signs, Form.of(found.recent), Form.of(found.record), [career[n] for n in run]
    )


def _pairs(entrants: QuerySet[Player], careers: Mapping[int, Sequence[Outing]]) -> list[PairReview]:
    """Each entrant with any account that they have met several times, in this event or not."""
    meetings, endings = _rated_meetings(entrants), _hosted_endings(entrants)
    often = [
        pair
        for pair in sorted({*meetings, *endings})
        if max(len(meetings[pair]), len(endings[pair])) >= _FEWEST_MEETINGS
    ]
    people = Player.objects.filter(_PEOPLE).in_bulk({pk for pair in often for pk in pair})
    found = (
        _pair(
            (people[first], people[second]),
            meetings[first, second][:MEETINGS],
            endings[first, second][:MEETINGS],
            careers,
        )
        for first, second in often
        if first in people and second in people
    )
    return [each for each in found if each.patterns]


def _rated_meetings(entrants: QuerySet[Player]) -> defaultdict[tuple[int, int], list[Meeting]]:
    """By the two players' ids, the lower first. The latest meeting comes first."""
    changes = Change.objects.filter(Q(player__in=entrants) | Q(opponent__in=entrants)).order_by(
        "-at", "-place"
    )
    rows = list(changes.values_list("result", "player", "opponent", "won", "before", "result__length"))
    ratings = {(result, player): before for result, player, _, _, before, _ in rows}
    meetings = defaultdict(list)
    for result, player, opponent, won, before, length in rows:
        if player < opponent:
            meetings[player, opponent].append(
                Meeting(won, win_chance(before, ratings[result, opponent], length))
            )
    return meetings


def _hosted_endings(entrants: QuerySet[Player]) -> defaultdict[tuple[int, int], list[str]]:
    between = Match.objects.filter(
        Q(player0__in=entrants) | Q(player1__in=entrants),
        kind__in=(Match.Kind.CASUAL, Match.Kind.EVENT),
        winner__isnull=False,
        started_at__isnull=False,
        player0__bot_level="",
        player1__bot_level="",
    )
    endings = defaultdict(list)
    for first, second, ending in between.order_by("-finished_at").values_list("player0", "player1", "ending"):
        endings[min(first, second), max(first, second)].append(ending)
    return endings


def _pair(
    players: tuple[Player, Player],
    meetings: Sequence[Meeting],
    endings: Sequence[str],
    careers: Mapping[int, Sequence[Outing]],
) -> PairReview:
    given_up = sum(ending in _GIVEN_UP for ending in endings)
    by_chance = trading.by_chance(meetings, len(endings), given_up)
    throwing = [
        each
        for own, other in (players, players[::-1])
        if (each := _throwing(own, other, careers.get(own.pk, ())))
    ]
    patterns = [pattern for pattern, chance in by_chance.items() if chance < trading.UNLIKELY]
    return PairReview(
        players=players,
        patterns=patterns + [Pattern.THROWN] * bool(throwing),
        rated=len(meetings),
        wins=sum(each.won for each in meetings),
        expected_wins=round(sum(each.chance for each in meetings), 1),
        hosted=len(endings),
        given_up=given_up,
        by_chance=by_chance,
        throwing=throwing,
    )


def _throwing(player: Player, other: Player, career: Sequence[Outing]) -> Throwing | None:
    lost = Care.total(
        each.care for each in career if each.opponent == other and each.match.winner == 1 - each.seat
    )
    elsewhere = Care.total(each.care for each in career if each.opponent != other)
    return (
        Throwing(player, Form.of(lost), Form.of(elsewhere)) if strength.far_better(elsewhere, lost) else None
    )
