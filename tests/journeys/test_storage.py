"""A database that is damaged, read-only, full or already in use is named as such, with no traceback."""

import os
import shutil

import psutil
import psycopg
import pytest

from tests.support.processes import wait_for
from tests.support.site import Site


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated"))
    site.run("migrate")
    return site.folder / "data"


@pytest.fixture
def database(site, migrated):
    return shutil.copytree(migrated, site.folder / "data") / "crawford.sqlite3"


def refusal(site, *command):
    done = site.run(*command, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def overwrite(file, offset, content):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: os.truncate(file, file.stat().st_size // 2), "damaged or cut short"),
        (lambda file: os.truncate(file, 50), "damaged or cut short"),
        (lambda file: os.truncate(file, 0), "is an empty file"),
        (lambda file: file.write_text("name,rating\n" * 500), "damaged or cut short"),
        (lambda file: overwrite(file, file.stat().st_size - 4096, b"x" * 4096), "damaged or cut short"),
        # File modes do not stop root. A write version above 2 makes SQLite open the file read-only.
        (lambda file: overwrite(file, 18, b"\3"), "is read-only"),
    ],
    ids=["half", "header", "nothing", "text", "one page", "read-only"],
)
def test_the_server_does_not_start_on_a_database_that_it_cannot_use(site, database, spoil, cause):
    spoil(database)
    said = refusal(site, "serve", "--port", 0)
    assert cause in said
    assert str(database) in said


def test_other_commands_say_the_same(site, database):
    os.truncate(database, 8192)
    for command in (["migrate"], ["backup", "copy.gz"]):
        assert "damaged or cut short" in refusal(site, *command)


def test_a_read_only_postgres_is_named(site, postgres):
    url = site.env["DATABASE_URL"] = postgres.create_database()
    with psycopg.connect(url) as server:
        server.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on")
    assert "is read-only" in refusal(site, "serve", "--port", 0)


def test_a_second_server_on_one_folder_is_refused_until_the_first_is_gone(site, database):
    site.add_web().start()
    assert "Another Crawford server is already running" in refusal(site, "serve", "--port", 0)
    site.web.kill()
    assert site.start().health().status_code == 200


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux")
def test_health_is_red_for_as_long_as_the_disk_takes_no_more(site, database):
    web = psutil.Process(site.add_web().start().pid)
    before = web.rlimit(psutil.RLIMIT_FSIZE)
    web.rlimit(psutil.RLIMIT_FSIZE, (4096, before[1]))
    answer = site.health()
    assert (answer.status_code, answer.json()["database"]) == (503, "failing")
    web.rlimit(psutil.RLIMIT_FSIZE, before)
    wait_for(lambda: site.health().status_code == 200, "health to return")
