"""Fixtures for every test. docs/development.md describes them."""

import os
from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import settings
from django.core import serializers
from django.db import transaction
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from players.models import Player
from tests.support.programs import find_program
from tests.support.services import Postgres, Redis
from tests.support.worker import Worker
from tournaments.core import live, queue
from tournaments.matches.services import presence
from tournaments.notifications.outbound import addresses

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip_in_ci((yield))


def _forbid_skip_in_ci(report):
    """CI installs every program, so a skip there would hide a test for good."""
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def gnubg():
    """The path of GNU Backgammon."""
    return find_program("gnubg")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """With CRAWFORD_TEST_DATABASE=postgres, the test database lives in a private server."""
    database = settings.DATABASES["default"]
    if "postgresql" in database["ENGINE"]:
        database["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def shipped_rows(django_db_setup, django_db_blocker):
    """What the data migrations make: the bots and the presets."""
    models = [model for model in apps.get_models() if not model.__module__.startswith("django.")]
    with django_db_blocker.unblock():
        return serializers.serialize("json", [row for model in models for row in model._base_manager.all()])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
            item.fixturenames.insert(0, "_installed")


@pytest.fixture
def _installed(shipped_rows, db):
    """A test that commits ends by emptying every table, so the next one puts the shipped rows back."""
    if not Player.objects.exists():
        with transaction.atomic():
            for row in serializers.deserialize("json", shipped_rows):
                row.save()


@pytest.fixture(autouse=True)
def worker(monkeypatch):
    """Catches what the test enqueues and publishes. Nothing runs until `worker.drain()`."""
    worker = Worker()
    monkeypatch.setattr(queue, "send", worker.send)
    monkeypatch.setattr(live, "listeners", [worker.hear])
    return worker


@pytest.fixture
def nobody_leaves(monkeypatch):
    """Whoever is ready stays at the board, however far the test moves the clock."""
    monkeypatch.setattr(presence, "HOLDS_FOR", timedelta(days=365))


@pytest.fixture
def api(db):
    """An in-process API client that sends JSON. Sign in with `api.force_authenticate(user)`."""
    return APIClient()


@pytest.fixture(autouse=True)
def _no_name_leaves_this_machine(monkeypatch):
    """Whatever address a test gives for a webhook, only the tests' own receivers can be found."""

    def look_up(host):
        if host != "127.0.0.1":
            raise OSError(host)
        return [host]

    monkeypatch.setattr(addresses, "look_up", look_up)
