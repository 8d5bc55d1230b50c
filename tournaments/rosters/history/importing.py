"""Previewing a history against a club's, and adding all that is new in it or nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import islice

from django.db import transaction
from django.db.models import F, ProtectedError
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.clubs.models import Club, Member, Spelling
from tournaments.clubs.services import enrolling
from tournaments.clubs.services.checks import require_director
from tournaments.core.inserting import insert_rows
from tournaments.core.refusals import Invalid
from tournaments.ratings.club_history import club_history
from tournaments.ratings.models import PastImport, PastResult
from tournaments.ratings.services import clubs, ledger
from tournaments.rosters.history.people import Choices, Person, Register, identify
from tournaments.rosters.history.problems import bad_rows
from tournaments.rosters.history.reading import History, Line, Side
from tournaments.rosters.limits import MAX_PROBLEMS
from tournaments.rosters.matching import Status

#: The day, winner, loser and length; and then the score and the event, either of which may be empty.
Meeting = tuple[date, int, int, int]
Marks = tuple[str, str]

_MOST_COMPARED = 50


@dataclass(frozen=True)
class Plan:
    history: History
    sides: Mapping[Side, Person]
    new: Sequence[Line]

    @property
    def people(self) -> list[Person]:
        """Those who most need a look come first."""
        return sorted(
            dict.fromkeys(self.sides.values()),
            key=lambda each: (
                each.status is not Status.UNCLEAR,
                each.status is Status.KNOWN,
                not each.candidates,
                each.key,
            ),
        )

    @property
    def counts(self) -> dict[str, int]:
        people = Counter(person.status for person in self.people)
        return {
            "new": len(self.new),
            "known": len(self.history.lines) - len(self.new),
            "skipped": self.history.skipped,
            "new_players": people[Status.NEW],
            "unclear_players": people[Status.UNCLEAR],
        }


def preview(actor: User, club: Club, history: History, choices: Choices | None = None) -> Plan:
    require_director(actor, club)
    sides = identify(Register(club, actor), history.lines, choices or {})
    same = [
        _("Row %(row)d has %(name)s as both winner and loser. Give two people of one name different names.")
        % {"row": line.row, "name": line.winner.name}
        for line in history.lines
        if (sides[line.winner].player or sides[line.winner])
        == (sides[line.loser].player or sides[line.loser])
    ]
    if same:
        raise bad_rows(same)
    return Plan(history, sides, _unknown(club, history.lines, sides))


@transaction.atomic
def apply(
    actor: User, club: Club, history: History, choices: Choices | None = None
) -> tuple[Plan, PastImport | None]:
    """What the club has already is left out, so the same file can safely be sent twice."""
    ledger.lock_for_change()
    plan = preview(actor, club, history, choices)
    _require_clear(plan.people)
    if not plan.new:
        return plan, None
    newcomers = _enrol(actor, club, plan.people)
    source = PastImport.objects.create(
        club=club,
        by=actor,
        count=len(plan.new),
        first_day=plan.new[0].day,
        last_day=plan.new[-1].day,
        newcomers=[player.pk for player in newcomers],
    )
    ids = {side: person.player.pk for side, person in plan.sides.items() if person.player}
    insert_rows(
        PastResult,
        [
            {
                "club_id": club.pk,
                "source_id": source.pk,
                "day": line.day.isoformat(),
                "winner_id": ids[line.winner],
                "loser_id": ids[line.loser],
                "length": line.length,
                "credit": line.credit,
                "score": line.score,
                "event": line.event,
            }
            for line in plan.new
        ],
    )
    clubs.replay([club.pk])
    return plan, source


@transaction.atomic
def take_out(actor: User, source: PastImport) -> None:
    """The members that it made go too, unless they have since played, been claimed or been given details."""
    require_director(actor, source.club)
    ledger.lock_for_change()
    PastImport.objects.filter(pk=source.pk).delete()
    clubs.replay([source.club_id])
    blank = source.club.members.filter(**dict.fromkeys(Member.PRIVATE_DETAILS, "")).values("player")
    elsewhere = Member.objects.exclude(club=source.club).values("player")
    for player in (
        Player.objects.filter(pk__in=source.newcomers, claims=None)
        .filter(pk__in=blank)
        .exclude(pk__in=elsewhere)
    ):
        with suppress(ProtectedError):
            player.delete()


@transaction.atomic
def strike_out(actor: User, result: PastResult) -> None:
    require_director(actor, result.club)
    ledger.lock_for_change()
    if PastResult.objects.filter(pk=result.pk).delete()[0]:
        PastImport.objects.filter(pk=result.source_id).update(count=F("count") - 1)
        clubs.replay([result.club_id])


def _require_clear(people: Iterable[Person]) -> None:
    sentence = _("“%(name)s” could be any of %(usernames)s.")
    unclear = [
        sentence % {"name": each.label, "usernames": ", ".join(player.username for player in each.candidates)}
        for each in people
        if each.status is Status.UNCLEAR
    ][:MAX_PROBLEMS]
    if unclear:
        raise Invalid(" ".join(unclear), "namesakes", {"choices": unclear})


def _enrol(actor: User, club: Club, people: Sequence[Person]) -> list[Player]:
    """Returns the players that it made. A starting rating is taken for those alone."""
    new = [person for person in people if person.player is None]
    made = enrolling.create_records((person.name for person in new), club.pk, actor.pk)
    for person, player in zip(new, made, strict=True):
        person.player = player
    Member.objects.bulk_create(
        Member(club=club, player=p, starting_rating=each.start) for each, p in zip(new, made, strict=True)
    )
    members = set(club.members.values_list("player", flat=True))
    enrolling.enrol(
        club.pk, (each.player for each in people if each.player and each.player.pk not in members), actor.pk
    )
    Spelling.objects.bulk_create(
        [Spelling(club=club, key=each.spelling, player=each.player) for each in people if each.player],
        ignore_conflicts=True,
    )
    return made


def _unknown(club: Club, lines: Sequence[Line], sides: Mapping[Side, Person]) -> list[Line]:
    """Each stored result accounts for one row at most, so a pair's second match of a day still counts."""
    stored: defaultdict[Meeting, Counter[Marks]] = defaultdict(Counter)
    for played in club_history(club.pk, lines[0].day, lines[-1].day):
        # The club's own books need not call an event what the site does.
        stored[played[:4]][played.score, "" if played.key else played.event] += 1
    ids = {side: person.player.pk if person.player else 0 for side, person in sides.items()}

    def is_stored(line: Line, exactly: bool) -> bool:
        alike = stored.get((line.day, ids[line.winner], ids[line.loser], line.length))
        if not alike:
            return False
        own = (line.score, line.event)
        fitting = (marks for marks in islice(alike, _MOST_COMPARED) if _may_be_one(own, marks))
        if (marks := own if own in alike else None if exactly else next(fitting, None)) is None:
            return False
        alike[marks] -= 1
        if not alike[marks]:
            del alike[marks]
        return True

    unmatched = [line for line in lines if not is_stored(line, exactly=True)]
    return [line for line in unmatched if not is_stored(line, exactly=False)]


def _may_be_one(one: Marks, other: Marks) -> bool:
    return all(
        not (first and second) or first.casefold() == second.casefold()
        for first, second in zip(one, other, strict=True)
    )
