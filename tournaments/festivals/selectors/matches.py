"""A festival's matches as one list, whether each is a pairing or a board of an encounter."""

from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from players.models import Player, named
from tournaments.brackets.models import Board, Entry, Pairing, Sides, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors.people import entries_of, people_entered
from tournaments.brackets.selectors.sittings import Key
from tournaments.brackets.selectors.waits import waits_in_words
from tournaments.core.folding import fold
from tournaments.core.searching import holds_words
from tournaments.festivals.models import Festival

MOST_FOUND = 8


@dataclass(frozen=True, slots=True)
class Listing:
    pairing: Pairing
    board: Board | None = None
    why: str = ""  # it has no table yet

    @property
    def key(self) -> Key:
        return Key(self.pairing.pk, self.board.pk if self.board else None)

    @property
    def event(self) -> Tournament:
        return self.pairing.tournament

    @property
    def row(self) -> Pairing | Board:
        return self.board or self.pairing

    @property
    def is_open(self) -> bool:
        return self.pairing.is_open and not (self.board and self.board.decided_at)

    @property
    def table(self) -> int | None:
        return self.row.table if self.is_open else None

    @property
    def is_encounter(self) -> bool:
        return self.board is None and self.event.sides == Sides.TEAM

    @property
    def names(self) -> list[str]:
        """Empty for a seat that waits for its player."""
        if self.board:
            return [str(player) for player in self.board.players]
        return [entry.label if entry else "" for entry in (self.pairing.entry0, self.pairing.entry1)]

    @property
    def winner(self) -> str:
        winner = self.row.winner_id
        return "" if winner is None else self.names[self.row.entry_ids.index(winner)]


def open_matches(festival: Festival) -> list[Listing]:
    """By table, then those that have none, the next to be called first."""
    pairings = _pairings(festival).open()
    boards = Board.objects.undecided().named().filter(pairing__tournament__festival=festival)
    found = _listings(pairings, boards)
    with_boards = {each.pairing.pk for each in found if each.board}
    found = [each for each in found if each.board or each.pairing.pk not in with_boards]
    return sorted(found, key=lambda each: (each.table is None, each.table or 0, -each.event.priority))


def matches_of(festival: Festival, player: Player) -> list[Listing]:
    """In every event, alone or in a pair or a team: those at a table, the rest to play, and then results."""
    own = list(entries_of(player).filter(tournament__festival=festival).values_list("pk", flat=True))
    pairings = _pairings(festival).filter(Q(entry0__in=own) | Q(entry1__in=own), bye0=False, bye1=False)
    boards = Board.objects.named().filter(Q(player0=player) | Q(player1=player), pairing__in=pairings)
    found = _listings(pairings.exclude(status=Pairing.Status.VOID), boards)
    return sorted(
        found,
        key=lambda each: (
            each.table is None,
            not each.is_open,
            each.pairing.status != Pairing.Status.WAITING,
            -(each.pairing.result_id or 0),
            -each.event.priority,
        ),
    )


def people_in(festival: Festival) -> QuerySet[Player]:
    people = people_entered(Entry.objects.filter(tournament__festival=festival))
    return people.order_by("folded", "pk")


def likeliest(festival: Festival, text: str) -> list[Player]:
    """By username or whole name if any has it, and otherwise by any words of a name."""
    people = people_in(festival)
    exact = people.filter(Q(folded=fold(text)) | named(text.removeprefix("@")))
    return list(exact[:MOST_FOUND]) or list(people.filter(holds_words("folded", text))[:MOST_FOUND])


def events_of(festival: Festival, player: Player) -> QuerySet[Tournament]:
    entered = entries_of(player).exclude(status__in=Entry.OUT)
    return festival.events.filter(pk__in=entered.values("tournament")).order_by("-priority", "pk")


def _pairings(festival: Festival) -> PairingQuerySet:
    found = Pairing.objects.published().filter(tournament__festival=festival)
    return found.select_related("entry0__player", "entry1__player").prefetch_related("tournament", "stage")


def _listings(pairings: PairingQuerySet, boards: QuerySet[Board]) -> list[Listing]:
    by_id = {pairing.pk: pairing for pairing in pairings}
    found = [Listing(pairing) for pairing in by_id.values()]
    for board in boards.select_related("player0", "player1"):
        if board.pairing_id in by_id:
            found.append(Listing(by_id[board.pairing_id], board))
    why = waits_in_words({each.key: each.row.wait for each in found if each.row.awaits_table})
    return [replace(each, why=why.get(each.key, "")) for each in found]
