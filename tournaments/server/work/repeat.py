import logging
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from django.db import InterfaceError, OperationalError

from tournaments.server.work.connections import fresh_connection

log = logging.getLogger(__name__)


def repeat(chore: Callable[[], object], seconds: float) -> NoReturn:
    """Do a chore for ever, with a pause between rounds. No failure ends it."""
    while True:
        try:
            with fresh_connection():
                chore()
        except (OperationalError, InterfaceError) as error:
            log.warning("The database is unreachable: %s", error)
        except Exception:
            log.exception("A background chore failed")
        time.sleep(seconds)


def repeat_in_thread(name: str, chore: Callable[[], object], seconds: float) -> None:
    threading.Thread(target=repeat, args=(chore, seconds), name=name, daemon=True).start()
