"""Backing up a running installation, restoring it, and moving it between the two databases."""

import gzip
import json
import shutil

import pytest

from tests.support import events
from tests.support.processes import wait_for
from tests.support.site import Site


def contents(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


@pytest.fixture(scope="module")
def taken(shared_server, tmp_path_factory):
    """A backup taken in mid-tournament while bots play, and the player whose match it interrupts."""
    anna = shared_server.player("anna")
    events.start_knock_out(shared_server.organiser(), "cup", [anna], bots=3)
    wait_for(lambda: anna.step_all() or len(anna.acknowledged) >= 3, "a few moves")
    file = tmp_path_factory.mktemp("backup") / "cup.jsonl.gz"
    shared_server.run("backup", file)
    shared_server.web.stop()
    return file, anna


def play_on(site, before):
    """The same token, the same moves, and an event that goes on to its end."""
    site.add_web()
    anna = site.start().client()
    anna.http.headers["Authorization"] = f"Bearer {before.token}"
    anna.acknowledged = list(before.acknowledged)
    anna.play_tournament("cup")
    events.assert_one_champion(anna, "cup", entrants=4)
    events.assert_acknowledged_actions_stand(anna)
    events.assert_logs_replay(site)
    site.player("newcomer")  # ids go on from the restored ones


def test_a_restored_copy_is_the_same_and_plays_on(taken, site, tmp_path):
    file, anna = taken
    assert file.stat().st_mode & 0o077 == 0
    site.run("restore", file)
    site.run("backup", tmp_path / "again.gz")
    assert contents(tmp_path / "again.gz") == contents(file)
    play_on(site, anna)


def test_an_installation_moves_from_sqlite_to_postgres(taken, site, postgres, tmp_path):
    file, anna = taken
    site.env["DATABASE_URL"] = postgres.create_database()
    site.run("migrate")  # as Compose has done by the time anyone can restore
    site.run("restore", file)
    site.run("backup", tmp_path / "from-postgres.gz")
    assert contents(tmp_path / "from-postgres.gz") == contents(file)
    play_on(site, anna)


def test_a_database_in_use_is_never_overwritten(taken, shared_server):
    done = shared_server.run("restore", taken[0], check=False)
    assert done.returncode == 1
    assert "in use" in done.stderr
    assert shared_server.shell("from players.models import User; print(User.objects.count())") == "2\n"


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-100])


def from_the_future(file):
    header, *rest = contents(file)
    header["migrations"].append(["matches", "0999_future"])
    file.write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *rest])).encode()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_short, "damaged"),
        (from_the_future, "later release"),
        (lambda file: file.write_text("name,rating"), "not a Crawford backup"),
        (lambda file: file.unlink(), "Cannot read"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(taken, tmp_path, spoil, cause):
    spoil(shutil.copy(taken[0], tmp_path / "spoilt.gz"))
    done = Site(tmp_path).run("restore", tmp_path / "spoilt.gz", check=False)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
