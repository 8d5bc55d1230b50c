"""Brings the database's tables up to this release, or waits for another process to."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

MIGRATION_LOCK = 0x43524157  # any number, so long as every process uses the same


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    with reaching_database(), _one_at_a_time():
        if not is_current():
            call_command("migrate", interactive=False, verbosity=0)


def wait_until_current() -> None:
    with reaching_database():
        while not is_current():
            time.sleep(1)


@contextmanager
def reaching_database() -> Iterator[None]:
    """A wrong DATABASE_URL deserves a sentence, not a traceback."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"Cannot reach the database: {error}") from None
    try:
        yield
    finally:
        connection.close()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Web processes that start together on one PostgreSQL database take turns."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
