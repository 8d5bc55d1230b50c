"""When the request in hand reached this server, which may be well before a thread took it up."""

import time
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(eq=False)
class Arrival:
    at: float = field(default_factory=time.monotonic)
    #: A view has found that the caller only watches the match that they ask about.
    is_onlooker: bool = False

    @property
    def waited(self) -> int:
        """In milliseconds."""
        return int(1000 * (time.monotonic() - self.at))


ARRIVAL: ContextVar[Arrival] = ContextVar("arrival")


def current() -> Arrival:
    """Work that no request asked for has only just arrived."""
    return ARRIVAL.get(None) or Arrival()
