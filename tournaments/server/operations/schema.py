"""Brings the database's tables up to this release, or waits for another process to."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor

from tournaments.server.operations import troubles

MIGRATION_LOCK = 0x43524157  # any number, so long as every process uses the same


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    with reaching_database():
        if not is_current():
            with _one_at_a_time():
                call_command("migrate", interactive=False, verbosity=0)


def wait_until_current() -> None:
    with reaching_database():
        while not is_current():
            time.sleep(1)


@contextmanager
def reaching_database() -> Iterator[None]:
    """A database that is missing, read-only or damaged deserves a sentence, not a traceback."""
    try:
        with troubles.explained():
            connection.ensure_connection()
            yield
    finally:
        connection.close()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Web processes that start together on one PostgreSQL database take turns.

    A pooler may give each transaction another session. So the lock is a transaction's, held open on a
    connection of its own, and those who wait for it hold none of the pooler's.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, holder.cursor() as cursor:
        try:
            while True:
                cursor.execute("BEGIN")
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK])
                if cursor.fetchone()[0]:
                    break
                cursor.execute("ROLLBACK")
                time.sleep(0.2)
            yield
        finally:
            cursor.execute("ROLLBACK")
