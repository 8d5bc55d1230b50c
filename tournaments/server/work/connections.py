"""Database connections outside a request: drop the dead ones, and hand pooled ones back."""

from collections.abc import Iterator
from contextlib import contextmanager

from celery.signals import task_postrun, task_prerun
from django.db import close_old_connections


@contextmanager
def fresh_connection() -> Iterator[None]:
    """Does for a piece of background work what Django does around a request."""
    close_old_connections()
    try:
        yield
    finally:
        close_old_connections()


def refresh_around_tasks() -> None:
    task_prerun.connect(_refresh)
    task_postrun.connect(_refresh)


def _refresh(**_details: object) -> None:
    close_old_connections()
