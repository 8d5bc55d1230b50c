"""Fixtures for every test. docs/development.md describes them."""

import os

import pytest
from django.conf import settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from tests.support.programs import find_program
from tests.support.services import Postgres, Redis
from tests.support.worker import Worker
from tournaments.runtime import live, queue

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


@pytest.fixture(autouse=True)
def worker(monkeypatch):
    """Catches what the test enqueues and publishes. Nothing runs until `worker.drain()`."""
    worker = Worker()
    monkeypatch.setattr(queue, "send", worker.send)
    monkeypatch.setattr(live, "listeners", [worker.hear])
    return worker


@pytest.fixture
def api(db):
    """An in-process API client that sends JSON. Sign in with `api.force_authenticate(user)`."""
    return APIClient()
