"""Where a child process begins. A spawned one imports this before Django is set up."""

import multiprocessing
import os
import signal
import threading
import time

import django
from django.utils.module_loading import import_string


def run(job: str, *args: object) -> None:
    """`job` is a function's dotted path."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, args=(os.getppid(),), daemon=True).start()
    django.setup()
    import_string(job)(*args)


def _follow_parent(parent_id: int) -> None:
    """A parent that is killed outright cannot stop its children, so they watch for that.

    Either sign alone would miss it: Windows gives an orphan no new parent, and a forked sibling keeps the
    parent's pipe open.
    """
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive() and os.getppid() == parent_id:
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGTERM)
