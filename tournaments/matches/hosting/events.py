"""The host's own events, which share one log with the referee's."""

from dataclasses import dataclass
from typing import ClassVar

from engine.rules.events import Event


@dataclass(frozen=True)
class Joined:
    """A friend took the open seat."""

    type: ClassVar[str] = "join"
    seat: int


@dataclass(frozen=True)
class Ready:
    type: ClassVar[str] = "ready"
    seat: int
    seed: str = ""
    bot: bool = False


@dataclass(frozen=True)
class Unready:
    """`seat` took its Ready back, or it `lapsed` because the player had gone."""

    type: ClassVar[str] = "unready"
    seat: int
    lapsed: bool = False


@dataclass(frozen=True)
class Late:
    """`seat` let one more step of the lateness ladder pass while its opponent waited."""

    type: ClassVar[str] = "late"
    seat: int


@dataclass(frozen=True)
class Paused:
    type: ClassVar[str] = "pause"


@dataclass(frozen=True)
class Resumed:
    type: ClassVar[str] = "resume"


@dataclass(frozen=True)
class TimeAdded:
    type: ClassVar[str] = "add_time"
    seat: int
    seconds: int


@dataclass(frozen=True)
class Summoned:
    """A limit on absence came into force, and counts from now."""

    type: ClassVar[str] = "summon"


@dataclass(frozen=True)
class Outage:
    """The service was down for this long, and the time is given back.

    Negative when the system clock was set back, which would otherwise lengthen the wait.
    """

    type: ClassVar[str] = "outage"
    milliseconds: int


HostEvent = Joined | Ready | Unready | Late | Paused | Resumed | TimeAdded | Summoned | Outage
LogEvent = Event | HostEvent
