"""One run: start the play, deal out the faults, let every event finish, and gather the evidence."""

import json
import math
import random
import time
from collections import Counter
from contextlib import contextmanager, suppress

from tests.journeys.faults import kinds, people
from tests.journeys.faults.checks import Evidence
from tests.support.processes import wait_for

USERNAMES = ("ana", "ben", "cleo", "dimitri")
SECONDS_TO_RECOVER = 120
SECONDS_TO_FINISH = 300

_ADD_PRESET = f"""
from tournaments.matches.models import Preset
Preset.objects.create(slug={people.PRESET!r}, name="Clocked", games="hypergammon", length=1,
                      delay={people.DELAY}, reserve={people.RESERVE})
"""
_STILL_TO_TELL = """
    SELECT id FROM brackets_auditrecord WHERE untold
    UNION SELECT id FROM brackets_pairing WHERE untold
    UNION SELECT id FROM notifications_broadcast
    UNION SELECT id FROM notifications_delivery WHERE due_at IS NOT NULL
"""
_PRINT_RECORDS = "from tests.journeys.faults import records; records.print_all()"


class Trial:
    """The seed fixes the faults, their order and their lengths. The dice and the timing differ each run."""

    def __init__(self, cluster, seed):
        self.cluster, site = cluster, cluster.site
        self.rng = random.Random(seed)
        site.shell(_ADD_PRESET)
        urls = [web.url for web in site.webs]
        self.players = [people.Player(site.player(name), urls) for name in USERNAMES]
        self.organiser = people.Organiser(site.organiser(), urls, USERNAMES, cluster.receiver.url)
        self.people = [*self.players, self.organiser]
        #: (the fault's name, seconds from its end until play had caught up), in order.
        self.recoveries = []

    def run(self, count, report=lambda name, seconds: None, seconds=math.inf):
        """If play stalls, the faults stop there, and the checks find the events unfinished."""
        end = time.monotonic() + seconds
        with self._everyone_at_work(), suppress(TimeoutError):
            self._recover()
            for fault in kinds.schedule(count, self.rng):
                fault(self.cluster, random.Random(self.rng.random()))
                self.recoveries.append((fault.__name__, self._recover()))
                report(*self.recoveries[-1])
                if time.monotonic() > end:
                    break
            self.organiser.wants_more = False
            for player in self.players:
                player.pause = 0.02
            self._wait(self.organiser.all_finished.is_set, SECONDS_TO_FINISH)
            self._wait(lambda: self.cluster.sql(_STILL_TO_TELL) == [], SECONDS_TO_RECOVER)
        return self

    def evidence(self):
        return Evidence(
            **json.loads(self.cluster.site.shell(_PRINT_RECORDS)),
            acknowledged=[each for player in self.players for each in player.acknowledged],
            in_doubt={each for player in self.players for each in player.in_doubt},
            calls=list(self.cluster.receiver.calls),
        )

    @property
    def statuses(self):
        return sum((person.statuses for person in self.people), Counter())

    def _recover(self):
        """Wait until a player has acted and no work from before is left, or the next fault could mend it."""
        since, actions = time.monotonic(), self._actions()

        def caught_up():
            waited = time.monotonic() - since
            age = self.cluster.overdue_seconds() if self._actions() > actions else None
            return age is not None and age < waited

        self._wait(caught_up, SECONDS_TO_RECOVER)
        return time.monotonic() - since

    def _actions(self):
        return sum(len(player.acknowledged) for player in self.players)

    def _wait(self, condition, timeout):
        def holds():
            self.cluster.revive()
            for person in self.people:
                if person.error:
                    raise person.error
            return condition()

        wait_for(holds, timeout=timeout, interval=0.2)

    @contextmanager
    def _everyone_at_work(self):
        for person in self.people:
            person.start()
        try:
            yield
        finally:
            for person in self.people:
                person.stopping.set()
            for person in self.people:
                person.join()
