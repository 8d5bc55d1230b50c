"""The facts about one stage, and the pairings that are derived from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from tournaments.formats.fixtures import Fixture
from tournaments.formats.settings import Impossible, Settings
from tournaments.formats.words import gettext as _

Entry: TypeAlias = int


@dataclass(frozen=True, slots=True)
class Result:
    """What happened between two entries. It counts only while its fixture seats those same two."""

    entries: tuple[Entry, Entry]
    winner: Entry | None  # None: a draw if there is a score. Otherwise neither came, and both lose
    score: tuple[int, int] | None = None  # in the order of `entries`
    walkover: bool = False

    def __post_init__(self) -> None:
        if self.winner is not None and self.winner not in self.entries:
            raise Impossible(_("The winner must be one of the two players."), "winner")


@dataclass(frozen=True, slots=True)
class Stage:
    """Everything that has to be stored about a stage. All else is computed from it."""

    settings: Settings
    seats: tuple[Entry | None, ...]  # Seed(n) is seats[n - 1]
    fixtures: tuple[Fixture, ...]
    results: Mapping[str, Result] = field(default_factory=dict)  # by fixture key
    #: Earliest first. Of two leavers the later goes through, so leaving never undoes what was decided.
    withdrawn: tuple[Entry, ...] = ()
    last_chance: frozenset[Entry] = frozenset()  # those who opted in
    #: Two entries, and the number of opening rounds in which they are not to meet.
    apart: Mapping[frozenset[Entry], int] = field(default_factory=dict)
    #: These three are about the whole event, perhaps since this stage ended. Only standings read them.
    departed: frozenset[Entry] = frozenset()
    disqualified: frozenset[Entry] = frozenset()
    re_entered: frozenset[Entry] = frozenset()  # given up for a new entry
    #: By fixture key, each side's PR, where the stage gives points for the lower.
    prs: Mapping[str, Mapping[Entry, float]] = field(default_factory=dict)

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self.seats if entry is not None]


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    FINISHED = "finished"  # has a winner and a loser, perhaps by walkover, or is a draw between teams
    BYE = "bye"  # one player, who goes through
    VOID = "void"  # nobody goes through: no players, a double no-show, or a replay that is not needed


_UNDECIDED = (Status.WAITING, Status.READY)


class Pairing(NamedTuple):
    """A fixture as it stands now. A seat with no entry is a bye if `byes` says so, and otherwise unknown.

    Every reading of a stage makes thousands, and a frozen dataclass costs several times as much to make.
    """

    fixture: Fixture
    status: Status
    entries: tuple[Entry | None, Entry | None]
    byes: tuple[bool, bool] = (False, False)
    winner: Entry | None = None
    loser: Entry | None = None
    score: tuple[int, int] | None = None  # in the order of `entries`
    walkover: bool = False  # decided without play; with VOID, a double no-show
    vacated: Entry | None = None  # who would hold the bye's seat, had they not withdrawn

    @property
    def decided(self) -> bool:
        return self.status not in _UNDECIDED

    @property
    def is_draw(self) -> bool:
        return self.status is Status.FINISHED and self.winner is None

    @property
    def players(self) -> list[Entry]:
        return [entry for entry in self.entries if entry is not None]

    @property
    def beaten(self) -> list[Entry]:
        """Who takes a loss from this pairing."""
        if self.loser is not None:
            return [self.loser]
        return self.players if self.walkover else []
