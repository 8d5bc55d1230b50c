"""What an organiser chooses for a stage, and the reasons a choice is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, TypeVar

from tournaments.formats.words import gettext as _
from tournaments.formats.words import grouped

VERSION = 1
MAX_FIELD = 4096
MAX_GROUP = 64
MAX_ROUNDS = 64
MAX_LIVES = 10
MAX_STAGES = 8
MAX_SEATS = 4
QUALIFIER_SIZES = (4, 8, 16)
MAX_POINTS = 1000

Choice = TypeVar("Choice", bound=StrEnum)


class Impossible(ValueError):
    """A request that no tournament could honour. `field` names the setting at fault, if one is."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


class Format(StrEnum):
    SINGLE_ELIMINATION = "single_elimination"
    DOUBLE_ELIMINATION = "double_elimination"
    CONSOLATION = "consolation"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    LIVES_SWISS = "lives_swiss"
    QUALIFIER = "qualifier"

    @property
    def label(self) -> str:
        return _FORMAT_LABELS[self]

    @property
    def is_knockout(self) -> bool:
        """Seats are fed by earlier fixtures, so the stage is drawn as a bracket."""
        return self is not Format.ROUND_ROBIN and not self.is_swiss

    @property
    def is_swiss(self) -> bool:
        """Fixtures are appended as results come in."""
        return self in (Format.SWISS, Format.LIVES_SWISS)


class Seeding(StrEnum):
    RANDOM = "random"
    RATING = "rating"
    MANUAL = "manual"


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT = "buchholz_cut"
    SONNEBORN_BERGER = "sonneborn_berger"
    POINT_DIFFERENCE = "point_difference"
    MEAN_PR = "mean_pr"
    BOARDS_WON = "boards_won"

    @property
    def label(self) -> str:
        return _TIE_BREAK_LABELS[self]


_FORMAT_LABELS = {
    Format.SINGLE_ELIMINATION: "Single elimination",
    Format.DOUBLE_ELIMINATION: "Double elimination",
    Format.CONSOLATION: "Main and consolation",
    Format.ROUND_ROBIN: "Round robin",
    Format.SWISS: "Swiss",
    Format.LIVES_SWISS: "Lives Swiss",
    Format.QUALIFIER: "Qualifiers",
}
_TIE_BREAK_LABELS = {
    TieBreak.HEAD_TO_HEAD: "Head-to-head",
    TieBreak.BUCHHOLZ: "Buchholz",
    TieBreak.BUCHHOLZ_CUT: "Buchholz without the worst",
    TieBreak.SONNEBORN_BERGER: "Sonneborn-Berger",
    TieBreak.POINT_DIFFERENCE: "Point difference",
    TieBreak.MEAN_PR: "Mean PR",
    TieBreak.BOARDS_WON: "Boards won",
}
#: The usual ones in a table of teams.
TEAM_TIE_BREAKS = (TieBreak.HEAD_TO_HEAD, TieBreak.BOARDS_WON)
_USUAL_TIE_BREAKS = {
    Format.ROUND_ROBIN: (TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.POINT_DIFFERENCE),
    Format.SWISS: (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.HEAD_TO_HEAD),
}

#: The settings that each format has, beyond `seeding` and `tie_breaks`, which all have.
OPTIONS: Mapping[Format, tuple[str, ...]] = {
    Format.SINGLE_ELIMINATION: ("third_place",),
    Format.DOUBLE_ELIMINATION: ("replay_final",),
    Format.CONSOLATION: ("third_place", "progressive", "last_chance"),
    Format.ROUND_ROBIN: ("groups", "double", "by_rounds", "strike_leavers", "advance", "scoring"),
    Format.SWISS: ("rounds", "advance", "scoring"),
    Format.LIVES_SWISS: ("lives", "continuous", "advance"),
    Format.QUALIFIER: ("size", "seats"),
}
_RANGES = {
    "groups": (1, MAX_FIELD // 2),
    "rounds": (1, MAX_ROUNDS),
    "lives": (1, MAX_LIVES),
    "advance": (1, MAX_FIELD),
    "seats": (1, MAX_SEATS),
}
_ALL_OPTIONS = frozenset(name for names in OPTIONS.values() for name in names)


@dataclass(frozen=True, slots=True)
class Scoring:
    """A league's points for each match. One that is not played earns only `walkover`, for its winner."""

    win: float = 1
    loss: float = 0
    lower_pr: float = 0
    walkover: float = 0

    def to_json(self) -> dict[str, float]:
        return {name: value for name, value in asdict(self).items() if value or name != "walkover"}

    @classmethod
    def from_json(cls, data: object) -> "Scoring":
        if not isinstance(data, Mapping) or not data.keys() <= asdict(cls()).keys():
            raise Impossible(
                _("'scoring' is an object with any of: win, loss, lower_pr, walkover."), "scoring"
            )
        given = {name: value for name, value in data.items() if value is not None}
        if not all(is_number(value, MAX_POINTS) for value in given.values()):
            raise Impossible(
                (_("League points are numbers from 0 to %(most)s.") % {"most": grouped(MAX_POINTS)}),
                "scoring",
            )
        scoring = cls(**given)
        if scoring.win < scoring.loss:
            raise Impossible(_("A loss cannot earn more than a win."), "scoring")
        return scoring


def is_number(value: Any, most: float) -> bool:
    return type(value) in (int, float) and 0 <= value <= most


@dataclass(frozen=True, slots=True)
class Settings:
    """One stage's settings. Build them with `from_json`, which checks them and fills in the defaults."""

    format: Format
    seeding: Seeding = Seeding.RANDOM
    tie_breaks: tuple[TieBreak, ...] = ()
    third_place: bool = False
    replay_final: bool = True
    progressive: bool = False
    last_chance: bool = False
    groups: int = 1
    double: bool = False
    by_rounds: bool = False
    rounds: int | None = None  # None: enough to leave one player unbeaten
    lives: int = 2
    continuous: bool = False
    advance: int | None = None  # how many (of each group) go on to the next stage
    #: The results of a leaver who has played under half their matches count for nobody.
    strike_leavers: bool = False
    scoring: Scoring | None = None  # None: the table goes by wins
    size: int = 8  # of each qualifier
    seats: int = 2  # in the play-off, for one player

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "format": self.format.value,
            "seeding": self.seeding.value,
            "tie_breaks": [tie_break.value for tie_break in self.tie_breaks],
            **{name: getattr(self, name) for name in OPTIONS[self.format] if name != "scoring"},
            **({"scoring": self.scoring.to_json()} if self.scoring else {}),
        }

    @classmethod
    def from_json(cls, data: object) -> "Settings":
        """Read stored or submitted settings. A null is the same as leaving a setting out."""
        if not isinstance(data, Mapping):
            raise Impossible(_('A stage must be an object such as {"format": "swiss", "rounds": 5}.'))
        given = {name: value for name, value in data.items() if value is not None}
        if given.pop("version", VERSION) != VERSION:
            raise Impossible(
                (_("Only version %(version)s of stage settings can be read.") % {"version": VERSION}),
                "version",
            )
        kind = _choice(Format, given.pop("format", None), "format")
        seeding = _choice(Seeding, given.pop("seeding", Seeding.RANDOM), "seeding")
        tie_breaks = _tie_breaks(given.pop("tie_breaks", _USUAL_TIE_BREAKS.get(kind, ())))
        options = {name: _option(kind, name, value) for name, value in given.items()}
        return cls(kind, seeding, tie_breaks, **options)


def _choice(choices: type[Choice], value: object, field: str) -> Choice:
    for choice in choices:
        if choice == value:
            return choice
    raise Impossible(
        (_("'%(field)s' must be one of: %(choices)s.") % {"field": field, "choices": ", ".join(choices)}),
        field,
    )


def _tie_breaks(value: object) -> tuple[TieBreak, ...]:
    if not isinstance(value, list | tuple):
        raise Impossible(_("'tie_breaks' must be a list, in the order they apply."), "tie_breaks")
    chosen = tuple(_choice(TieBreak, item, "tie_breaks") for item in value[: len(TieBreak) + 1])
    if len(set(chosen)) < len(chosen):
        raise Impossible(_("A tie-break can be listed only once."), "tie_breaks")
    return chosen


def _option(kind: Format, name: object, value: object) -> Any:
    if not isinstance(name, str) or name not in _ALL_OPTIONS:
        known = ", ".join(("seeding", "tie_breaks", *OPTIONS[kind]))
        raise Impossible(
            _("There is no setting %(name)s. %(format)s has: %(known)s.")
            % {"name": ascii(str(name)[:40]), "format": _(kind.label), "known": known}
        )
    if name in _RANGES:
        low, high = _RANGES[name]
        if type(value) is not int or not low <= value <= high:
            raise Impossible(
                (
                    _("'%(name)s' must be a whole number from %(low)s to %(high)s.")
                    % {"name": name, "low": low, "high": high}
                ),
                name,
            )
    elif name == "size":
        if type(value) is not int or value not in QUALIFIER_SIZES:
            raise Impossible("A qualifier's 'size' is 4, 8 or 16.", name)
    elif name == "scoring":
        value = Scoring.from_json(value)
    elif not isinstance(value, bool):
        raise Impossible((_("'%(name)s' must be true or false.") % {"name": name}), name)
    # A form sends every setting, so another format's setting is harmless while it asks for nothing.
    default = getattr(Settings(kind), name)
    if name in OPTIONS[kind]:
        return value
    if value not in (default, False):
        raise Impossible(
            (_("%(format)s has no '%(name)s' setting.") % {"format": _(kind.label), "name": name}), name
        )
    return default


def check_chain(stages: Sequence[Settings]) -> None:
    """Refuse stages that could not follow one another, whatever the size of the field."""
    if not 1 <= len(stages) <= MAX_STAGES:
        raise Impossible((_("An event has from 1 to %(most)s stages.") % {"most": MAX_STAGES}), "stages")
    if stages[-1].format is Format.QUALIFIER or any(each.format is Format.QUALIFIER for each in stages[1:]):
        raise Impossible(
            _("Qualifiers are an event's first stage, and need a play-off after them."), "format"
        )
    for number, stage in enumerate(stages[:-1], start=1):
        if stage.format is Format.QUALIFIER:
            continue
        if stage.format.is_knockout:
            raise Impossible(
                (_("Stage %(number)s is a knock-out, so no stage can follow it.") % {"number": number}),
                "format",
            )
        if stage.advance is None:
            raise Impossible(
                (_("Say how many players advance from stage %(number)s.") % {"number": number}), "advance"
            )
        if stage.advance * stage.groups < 2:
            raise Impossible(
                (_("At least two players must advance from stage %(number)s.") % {"number": number}),
                "advance",
            )
    if stages[-1].advance is not None:
        raise Impossible(_("Players cannot advance from the last stage: add a stage after it."), "advance")


def check_field(settings: Settings, entrants: int) -> None:
    """Refuse a stage that cannot be played by this many entrants."""
    if not 2 <= entrants <= MAX_FIELD:
        raise Impossible(
            _("A stage needs from 2 to %(most)s entrants, and has %(entrants)s.")
            % {"most": grouped(MAX_FIELD), "entrants": grouped(entrants)}
        )
    smallest, largest = entrants // settings.groups, -(-entrants // settings.groups)
    if smallest < 2:
        reason = _("%(groups)s groups need at least %(needed)s entrants, not %(entrants)s.") % {
            "groups": settings.groups,
            "needed": 2 * settings.groups,
            "entrants": entrants,
        }
        raise Impossible(reason, "groups")
    if settings.format is Format.ROUND_ROBIN and largest > MAX_GROUP:
        needed = -(-entrants // MAX_GROUP)
        reason = _(
            "A group holds at most %(most)s, so %(entrants)s entrants need %(needed)s groups or more."
        ) % {"most": MAX_GROUP, "entrants": grouped(entrants), "needed": needed}
        raise Impossible(reason, "groups")
    if settings.advance is not None and settings.advance > smallest:
        if settings.groups > 1:
            raise Impossible(
                (
                    _("%(advance)s players cannot advance from a group of %(smallest)s.")
                    % {"advance": settings.advance, "smallest": smallest}
                ),
                "advance",
            )
        raise Impossible(
            (
                _("%(advance)s players cannot advance from a field of %(smallest)s.")
                % {"advance": settings.advance, "smallest": smallest}
            ),
            "advance",
        )
