import logging
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from tournaments.server.operations import troubles
from tournaments.server.work.connections import fresh_connection

log = logging.getLogger(__name__)


def repeat(chore: Callable[[], object], seconds: float) -> NoReturn:
    """Do a chore for ever, with a pause between rounds. No failure ends it."""
    while True:
        try:
            with fresh_connection():
                chore()
        except Exception as error:
            if trouble := troubles.behind(error):
                log.warning("%s", troubles.explain(trouble, error))
            else:
                log.exception("A background chore failed")
        time.sleep(seconds)


def repeat_in_thread(name: str, chore: Callable[[], object], seconds: float) -> None:
    threading.Thread(target=repeat, args=(chore, seconds), name=name, daemon=True).start()
