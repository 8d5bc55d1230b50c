"""Real servers and a real browser."""

import pytest

from tests.journeys.staging import People
from tests.support.browser import Visitors, chromium
from tests.support.site import Site


@pytest.fixture
def site(tmp_path):
    """An installation with no process yet. A traceback in its logs fails the test."""
    with Site(tmp_path / "site") as site:
        yield site
    assert "Traceback" not in site.logs, site.logs


@pytest.fixture
def server(site):
    """A running `crawford serve` on SQLite, with its embedded workers."""
    site.add_web()
    return site.start()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """The same, started once for all the tests of a module."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.add_web()
        yield site.start()
    assert "Traceback" not in site.logs, site.logs


@pytest.fixture
def cluster(postgres, redis_server, tmp_path):
    """A web process and a prefork worker, running on PostgreSQL and Redis."""
    with Site(
        tmp_path / "cluster", DATABASE_URL=postgres.create_database(), REDIS_URL=redis_server.url
    ) as site:
        site.add_web()
        site.add_worker(concurrency=2)
        yield site.start()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitors(browser):
    visitors = Visitors(browser)
    yield visitors
    visitors.close()


@pytest.fixture
def page(server, visitors):
    """A desktop page whose relative addresses lead to `server`."""
    return visitors.open(server.url)


@pytest.fixture
def people(shared_server, visitors, sessions):
    """Browsers for those whom the module's own `sessions` fixture has staged."""
    return People(shared_server, visitors, sessions)
