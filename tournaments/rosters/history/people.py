"""Who each name in a history is: a member, someone new, or a question for the director."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import Player, User
from players.selectors import find_player
from tournaments.clubs.likeness import Likeness
from tournaments.clubs.models import Club, Spelling
from tournaments.clubs.selectors.members import circle
from tournaments.core.folding import fold
from tournaments.core.numbers import grouped
from tournaments.core.refusals import TooLarge, invalid
from tournaments.rosters.history.problems import MAX_PEOPLE, QUOTED
from tournaments.rosters.history.reading import Line, Side
from tournaments.rosters.matching import AS_NEW, Status, name_key

#: By `Person.label`: a username, or `AS_NEW`.
Choices = Mapping[str, str]

_OFFERED = 5


@dataclass(eq=False)
class Person:
    name: str
    username: str  # as the file has it, which may be from another club or site
    key: str
    results: int = 0
    start: int | None = None
    status: Status = Status.NEW
    player: Player | None = None
    candidates: list[Player] = field(default_factory=list)

    @property
    def label(self) -> str:
        return f"{self.name} @{self.username}" if self.username else self.name

    @property
    def spelling(self) -> str:
        return f"{self.key} @{self.username}" if self.username else self.key


class Register:
    """The club's people, under every name and username that they have had."""

    def __init__(self, club: Club, organiser: User | None) -> None:
        among = circle(club, organiser)
        self.players = {player.pk: player for player in among.order_by("pk")}
        self.by_username: dict[str, Player] = {}
        self.by_key: defaultdict[str, list[Player]] = defaultdict(list)
        members = club.members.values("player")
        rows = Player.objects.filter(Q(pk__in=among) | Q(pk__in=members) | Q(merged_into__in=among)).order_by(
            "pk"
        )
        for row in rows:
            player = self.players.setdefault(row.merged_into_id or row.pk, row)
            self.by_username[row.username.lower()] = player
            self._file(name_key(row.name), player)
        for key, pk in Spelling.objects.filter(club=club, player__in=among).values_list("key", "player"):
            self._file(key, self.players[pk])

    def _file(self, key: str, player: Player) -> None:
        if player not in self.by_key[key]:
            self.by_key[key].append(player)


def identify(register: Register, lines: Iterable[Line], choices: Choices) -> dict[Side, Person]:
    """Several ways of writing one name, such as with and without accents, share a `Person`."""
    sides, people = _gather(lines)
    namesakes: defaultdict[str, list[Person]] = defaultdict(list)
    for person in people:
        namesakes[person.key].append(person)
    for person in people:
        _match(register, person, is_alone=len(namesakes[person.key]) == 1)
    _offer(register, [person for person in people if person.status is Status.NEW])
    by_label = {name_key(person.label): person for person in people}
    for label, choice in choices.items():
        if (meant := by_label.get(name_key(label))) is None:
            raise invalid(
                "choices", _("There is a choice for “%(name)s”, but no such name.") % {"name": label[:QUOTED]}
            )
        _choose(register, meant, choice)
    return sides


def _gather(lines: Iterable[Line]) -> tuple[dict[Side, Person], list[Person]]:
    sides: dict[Side, Person] = {}
    people: dict[tuple[str, str], Person] = {}
    key_of = cache(name_key)
    for side in (side for line in lines for side in (line.winner, line.loser)):
        if side not in sides:
            key = key_of(side.name)
            person = sides[side] = people.setdefault(
                (key, side.username), Person(side.name, side.username, key)
            )
            person.start = person.start or side.start
            if len(people) > MAX_PEOPLE:
                detail = _("A history can name at most %(most)s players.") % {"most": grouped(MAX_PEOPLE)}
                raise TooLarge(detail, "history_too_large")
        sides[side].results += 1
    return sides, list(people.values())


def _match(register: Register, person: Person, is_alone: bool) -> None:
    """Where a file tells namesakes apart by usernames that are strange here, none of them is assumed."""
    named = register.by_key.get(person.key, [])
    own = register.by_username.get(
        person.username or ("" if named else person.name.removeprefix("@").lower())
    )
    exact = [own] if own else register.by_key.get(person.spelling, []) if person.username else []
    found = exact or named
    person.candidates = list(found)
    if len(found) == 1 and (exact or is_alone or not person.username):
        person.status, person.player = Status.KNOWN, found[0]
    elif found:
        person.status = Status.UNCLEAR


def _offer(register: Register, newcomers: list[Person]) -> None:
    """Members of like names, and accounts elsewhere on the site, are offered and never assumed."""
    if not newcomers:
        return
    likeness = Likeness((player, player.name) for player in register.players.values() if not player.is_closed)
    accounts = defaultdict(list)
    names = {fold(person.name) for person in newcomers}
    for player in Player.objects.filter(folded__in=names, user__is_guest=False, is_engine=False).order_by(
        "pk"
    ):
        accounts[player.folded].append(player)
    for person in newcomers:
        person.candidates = [*likeness.like(person.name), *accounts[fold(person.name)]][:_OFFERED]


def _choose(register: Register, person: Person, choice: str) -> None:
    if choice == AS_NEW:
        person.status, person.player = Status.NEW, None
        return
    player = find_player(choice)
    if player is None or not (player.pk in register.players or (player.user_id and not player.is_guest)):
        detail = _("“%(username)s” is neither an account nor one of this club's members.")
        raise invalid("choices", detail % {"username": choice})
    person.status, person.player = Status.KNOWN, player
