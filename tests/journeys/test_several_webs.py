"""`crawford serve --workers 2`, and the news that each process hears."""

import re
from contextlib import ExitStack

import pytest

from tests.support.processes import is_alive, wait_for
from tests.support.site import Site


@pytest.fixture
def pair(site, postgres, redis_server, tmp_path):
    site.env |= {
        "DATABASE_URL": postgres.create_database(),
        "REDIS_URL": redis_server.url,
        "TMPDIR": str(tmp_path),
    }
    site.add_web("--workers", 2)
    return site.start()


def test_each_process_serves_and_one_that_dies_is_replaced(pair):
    first, second = pair.web.servers()
    anna = pair.organiser("anna")
    with pair.client().stream("players/anna/stream/") as _:
        for frozen in (first, second):
            frozen.suspend()
            assert pair.client().get("presets/")["results"]
            frozen.resume()
        metrics = anna.http.get(f"{pair.url}/metrics").text
    assert re.search(r"seconds_count\{.*presets/.*\} (.*)", metrics)[1] == "2.0"
    assert "crawford_open_streams 1.0" in metrics
    first.kill()
    second.kill()
    assert pair.health().status_code == 200
    wait_for(lambda: len(pair.web.servers()) == 2, "both to be replaced")
    family = pair.web.family()
    pair.web.stop()
    assert pair.web.child.returncode == 0
    assert pair.web.output.count("Crawford is at") == 1
    wait_for(lambda: not any(map(is_alive, family)), "all to stop")


def test_none_outlives_a_parent_that_is_killed(pair):
    family = pair.web.family()
    pair.web.child.kill()
    pair.web.child.wait()
    wait_for(lambda: not any(map(is_alive, family)), "the orphans to stop")


@pytest.mark.parametrize(("workers", "cause"), [(2, "needs REDIS_URL"), (0, "at least 1")])
def test_a_number_that_cannot_work_is_refused(tmp_path, workers, cause):
    done = Site(tmp_path).run("serve", "--port", 0, "--workers", workers, check=False)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_process_hears_only_what_its_streams_follow(site, redis_server):
    site.env["REDIS_URL"] = redis_server.url
    site.add_web().start()
    other = site.add_web().start()
    anna, _ = site.player("anna"), site.player("ben")

    def listeners():
        names = [f"crawford:live:player:{name}" for name in ("anna", "ben")]
        return [
            redis_server.client.pubsub_numpat(),
            *dict(redis_server.client.pubsub_numsub(*names)).values(),
        ]

    assert listeners() == [0, 0, 0]
    for _ in range(2):
        with ExitStack() as streams:
            both = [streams.enter_context(site.client(other).stream("players/ben/stream/")) for _ in range(2)]
            assert listeners() == [0, 0, 1]
            anna.post("matches/", preset="standard", opponent="ben")
            assert [next(frames)["data"] for frames in both] == [{"type": "changed"}] * 2
        wait_for(lambda: listeners() == [0, 0, 0], "the channel to be left")
    with site.client(other).stream("players/ben/stream/"):
        redis_server.kill()
        redis_server.start()
        wait_for(lambda: listeners() == [0, 0, 1], "the channel to be followed again")
