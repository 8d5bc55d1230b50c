"""Gathers what each app's `overdue.py` reports."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from importlib import import_module

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from tournaments.core.queue import Due

Source = Callable[[datetime], Iterable[Due]]


@cache
def sources() -> tuple[Source, ...]:
    return tuple(
        import_module(f"{app.name}.overdue").overdue
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "overdue")
    )


def all_overdue(now: datetime) -> list[Due]:
    """All work that is due and not done, oldest first."""
    return sorted((due for source in sources() for due in source(now)), key=lambda due: due.since)
