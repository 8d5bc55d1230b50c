"""Redis outlives an upgrade, with whatever the old release left in it."""

import json

from tests.releases.fixture import FOLDER, Fixture
from tests.support.processes import wait_for
from tests.support.site import Site

#: Redis's lists after 1.0.0, which wrote its own messages, had sent each of its tasks for its fixture.
QUEUED = json.loads((FOLDER / "surfaces" / "1.0.0-queued.json").read_bytes())


def test_every_task_that_the_first_release_queued_is_run(tmp_path, redis_server):
    fixture = Fixture("1.0.0")
    headers = [json.loads(message)["headers"] for messages in QUEUED.values() for message in messages]
    released = {name.split()[1] for name in json.loads(fixture.surface.read_bytes()) if name[:5] == "task "}
    assert {each["task"] for each in headers} == released
    for queue, messages in QUEUED.items():
        redis_server.client.rpush(queue, *messages)
    with Site(tmp_path, REDIS_URL=redis_server.url, CRAWFORD_LOG_LEVEL="info") as site:
        fixture.unpack(site)
        site.run("migrate")
        site.add_worker()
        site.start()
        # By id, since the sweeper sends the same work again.
        lines = ["Task {task}[{id}] succeeded".format(**each) for each in headers]
        wait_for(lambda: "Traceback" in site.logs or all(line in site.logs for line in lines), timeout=600)
        assert "Traceback" not in site.logs, site.logs
