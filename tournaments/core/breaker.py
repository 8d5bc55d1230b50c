import logging
import time
from collections.abc import Callable

log = logging.getLogger(__name__)


class Breaker:
    """Guards calls to a service that we can do without, so that its outage costs one timeout in a while."""

    def __init__(self, service: str, rest: float = 3.0) -> None:
        self.service = service
        self.rest = rest
        self._retry_at = 0.0

    def attempt(self, call: Callable[[], object]) -> bool:
        """Make the call unless one failed just now, and say whether it went through."""
        if time.monotonic() < self._retry_at:
            return False
        try:
            call()
        except Exception as error:  # each client library has its own family of errors
            self._retry_at = time.monotonic() + self.rest
            log.warning("%s is unreachable: %s", self.service, error)
            return False
        return True
