"""PostgreSQL behind a real PgBouncer in transaction mode."""

import gzip

import psycopg

from tests.support import events
from tests.support.services import PgBouncer

ITERATE = """
from players.models import Tally
Tally.objects.bulk_create(Tally(key=f"row {n}", spent=0, expires=2**40) for n in range(4500))
print(sum(1 for _ in Tally.objects.filter(key__startswith="row").iterator(10)))
"""


def test_servers_that_start_together_migrate_run_an_event_and_back_it_up(site, postgres, redis_server):
    direct = postgres.create_database()
    with PgBouncer(postgres) as pooler:
        site.env |= {"DATABASE_URL": pooler.in_front_of(direct), "REDIS_URL": redis_server.url}
        site.add_web(), site.add_web(), site.add_worker(analysts=0)
        organiser = site.start().organiser()
        with psycopg.connect(direct) as database:
            assert database.execute("SELECT * FROM pg_locks WHERE locktype = 'advisory'").fetchall() == []
        events.start_knock_out(organiser, "open", bots=4)
        organiser.play_tournament("open")
        events.assert_one_champion(organiser, "open", entrants=4)
        assert site.shell(ITERATE) == "4500\n"
        site.run("backup", file := site.folder / "pooled.gz")
        assert gzip.decompress(file.read_bytes()).count(b'["row ') == 4500
        assert site.health().status_code == 200
