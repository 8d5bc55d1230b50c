"""Runs enqueued tasks inside the test, at the moment the test chooses."""

import json

from django.db import connection
from django.utils import timezone

from config.celery import app
from tournaments.server.work.overdue import all_overdue


class Worker:
    """Stands where the broker would. `queued` holds (task, args); `published` holds (channel, message)."""

    def __init__(self):
        self._queued = []
        self._published = []

    def send(self, task_name, args):
        self._queued.append((task_name, tuple(json.loads(json.dumps(args)))))
        return True

    def hear(self, channel, text):
        self._published.append((channel, json.loads(text)))

    @property
    def queued(self):
        _commit()
        return self._queued

    @property
    def published(self):
        _commit()
        return self._published

    def drain(self, skip=("analysis.",), limit=20_000):
        """Run tasks, and those they enqueue, until none is left. Returns the names run; errors are raised.

        Tasks whose names begin with one of `skip` are dropped: analysis is slow, so by default it is.
        """
        app.loader.import_default_modules()
        names = []
        while self.queued:
            name, args = self._queued.pop(0)
            if not name.startswith(tuple(skip)):
                app.tasks[name](*args)
                names.append(name)
                assert len(names) <= limit, f"Tasks keep coming: {names[-5:]}"
        return names

    def lose_all(self):
        """Forget what is queued, as a broker that restarts does."""
        self.queued.clear()

    def sweep(self, **options):
        """Run all that the apps report as overdue now."""
        for due in all_overdue(timezone.now()):
            self.send(due.task, due.args)
        return self.drain(**options)


def _commit():
    """A test inside a transaction never commits, so run what is waiting for that."""
    while connection.run_on_commit:
        _, callback, _ = connection.run_on_commit.pop(0)
        callback()
