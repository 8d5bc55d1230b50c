"""`serve --workers 2` and two workers on a private PostgreSQL and Redis, kept up as Compose would."""

from contextlib import ExitStack, contextmanager

import httpx
import psycopg

from tests.notifications.receivers import Receiver
from tests.support.services import Postgres, Redis
from tests.support.site import Site


class Cluster:
    def __init__(self, site, postgres, redis, receiver):
        self.site, self.postgres, self.redis, self.receiver = site, postgres, redis, receiver
        #: The output of each process that had started and then ended without being killed.
        self.crashes = []
        self.http = httpx.Client(timeout=20, trust_env=False)

    def revive(self):
        """Start whatever has ended. One that starts while the database is away rightly gives up."""
        for process in self.site.processes:
            if not process.running:
                if process.is_ready():
                    self.crashes.append(f"{process.log.stem}: {process.output[-500:]}")
                process.launch()

    def overdue_seconds(self):
        """The age of the oldest play that is due and not done, or None if no web process can say."""
        for web in self.site.webs:
            try:
                health = self.http.get(f"{web.url}/healthz").json()
            except httpx.TransportError:
                continue
            if health["overdue_seconds"]:
                return health["overdue_seconds"]["play"]
        return None

    def sql(self, statement, *values):
        with psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else None


def _now_and_then_failing():
    """It fails every eighth message the first time, so that some are sure to be repeated."""
    seen = set()

    def answer(call):
        is_new = call.headers["webhook-id"] not in seen
        seen.add(call.headers["webhook-id"])
        return 500 if is_new and len(seen) % 8 == 0 else 204

    return answer


@contextmanager
def running_cluster(folder):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        site = stack.enter_context(Site(folder, DATABASE_URL=postgres.create_database(), REDIS_URL=redis.url))
        site.env["TMPDIR"] = str(site.folder)  # a server that is killed leaves its metrics behind
        site.env["CRAWFORD_WEBHOOK_HOSTS"] = "127.0.0.1"
        receiver = stack.enter_context(Receiver(_now_and_then_failing()))
        site.add_web("--workers", 2)
        for _ in range(2):
            site.add_worker(concurrency=2)
        cluster = Cluster(site.start(), postgres, redis, receiver)
        stack.enter_context(cluster.http)
        yield cluster
