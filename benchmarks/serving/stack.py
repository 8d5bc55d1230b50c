"""A private installation on PostgreSQL and Redis, and what its processes cost."""

import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle
from typing import Any, NamedTuple

from tests.support.services import Postgres, Redis
from tests.support.site import CRAWFORD, ROOT, Site

#: The defaults of an installation behind its proxy. `Site` would turn the rate limits off.
AS_SHIPPED = {"CRAWFORD_RATE_LIMITS": "on", "CRAWFORD_PROXIES": "1"}
#: As docker-compose.yml starts them.
WEB_WORKERS, CONCURRENCY = 2, 2

# A password would be hashed slowly, on purpose, for each of thousands of accounts.
_MAKE_ACCOUNTS = """
from django.db import transaction
from players.models import User
from players.services.tokens import issue_token
with transaction.atomic():
    for number in range({count}):
        print(issue_token(User.objects.create_user(f"player{{number}}"))[1])
"""


class Account(NamedTuple):
    username: str
    token: str


class Stack(NamedTuple):
    site: Site
    postgres: Postgres
    redis: Redis


@contextmanager
def stack(command: Sequence[object] = CRAWFORD, webs: int = 1, **env: str) -> Iterator[Stack]:
    """With `serve` running. PostgreSQL syncs each commit to disk, as it would in service."""
    with Postgres(durable=True) as postgres, Redis() as redis:
        urls = {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}
        with serving(command, webs, **urls, **env) as site:
            yield Stack(site, postgres, redis)


@contextmanager
def serving(command: Sequence[object] = CRAWFORD, webs: int = 1, **env: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="crawford-bench-") as folder:
        with Site(folder, command, PYTHONPATH=str(ROOT), **env) as site:
            site.env["TMPDIR"] = folder
            site.add_web("--workers", webs)
            yield site.start()
        assert "Traceback" not in site.logs, site.logs


def accounts(site: Site, count: int) -> list[Account]:
    tokens = site.shell(_MAKE_ACCOUNTS.format(count=count)).split()
    return [Account(f"player{number}", token) for number, token in enumerate(tokens)]


def ports(site: Site) -> Iterator[int]:
    """Each web process in turn, as a proxy would hand out connections."""
    return cycle(web.port for web in site.webs)


def cpu_seconds(pid: int) -> float:
    """All that a process's threads have used, from its CPU clock. /proc counts only hundredths."""
    return time.clock_gettime(~pid << 3 | 2)


class Meter:
    """The CPU time of named groups of processes, with their descendants, since the last reading."""

    def __init__(self, **groups: Iterable[Any]) -> None:
        self._groups = {name: list(processes) for name, processes in groups.items()}
        self._seen: dict[int, float] = {}
        self.read()

    def read(self) -> dict[str, float]:
        return {
            name: sum(self._used(each.pid) for process in processes for each in process.family())
            for name, processes in self._groups.items()
        }

    def _used(self, pid: int) -> float:
        before = self._seen.get(pid, 0.0)
        with suppress(OSError):  # it has just ended
            self._seen[pid] = cpu_seconds(pid)
        return self._seen.get(pid, 0.0) - before
