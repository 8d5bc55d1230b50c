"""What others' programs hold on to: the ASGI application, and messages already in the broker."""

import base64
import json
import sys

from tests.support.processes import Process, free_port, wait_for
from tests.support.site import ROOT, Site


class Uvicorn(Process):
    def is_ready(self):
        return "Uvicorn running" in self.output


def test_another_asgi_server_runs_the_whole_site(site):
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "config.asgi:application", "--port", port]
    site.webs.append(Uvicorn(command, site.folder / "uvicorn.log", env=site.env, cwd=ROOT))
    site.web.url = f"http://127.0.0.1:{port}"
    anna = site.start().player("anna")
    match = anna.post("matches/", preset="hypergammon", length=1, opponent="bot-easy")
    with anna.http.stream("GET", f"{site.url}/api/v1/matches/{match['id']}/stream/") as stream:
        anna.post(f"matches/{match['id']}/actions/", action="ready")
        assert any("opening_roll" in line for line in stream.iter_lines())
    assert anna.play_out(match["id"])["status"] == "finished"
    site.web.stop()
    assert "Application shutdown complete" in site.web.output


def as_1_0_0_wrote_it(task, *args):
    """Its publisher made the message by hand, with fewer headers than Celery gives one."""
    return json.dumps(
        {
            "body": base64.b64encode(json.dumps([args, {}, {}]).encode()).decode(),
            "content-encoding": "utf-8",
            "content-type": "application/json",
            "headers": {"lang": "py", "task": task, "id": "0e6a5d0c-released", "argsrepr": repr(args)},
            "properties": {
                "delivery_info": {"exchange": "", "routing_key": "play"},
                "priority": 0,
                "body_encoding": "base64",
                "delivery_tag": "5b1f7a52-released",
            },
        }
    )


def test_a_task_queued_by_1_0_0_still_runs(redis_server, tmp_path):
    """No match has this id, so no sweeper can have sent the task."""
    redis_server.client.lpush("play", as_1_0_0_wrote_it("matches.bot_turn", 7, 3))
    with Site(tmp_path, REDIS_URL=redis_server.url, CRAWFORD_LOG_LEVEL="info") as site:
        site.run("migrate")
        worker = site.add_worker(analysts=0).start()
        wait_for(lambda: "matches.bot_turn[0e6a5d0c-released] succeeded" in worker.output, "the task")


def test_a_worker_goes_on_though_redis_would_take_no_acknowledgement(redis_server, tmp_path):
    """As when Redis dies just after handing over a task. Acknowledging one there is a ZREM."""
    redis_server.client.execute_command("ACL", "SETUSER", "default", "-zrem")
    redis_server.client.lpush("play", *[as_1_0_0_wrote_it("matches.bot_turn", 7, 3)] * 3)
    with Site(tmp_path, REDIS_URL=redis_server.url, CRAWFORD_LOG_LEVEL="info") as site:
        site.run("migrate")
        worker = site.add_worker(analysts=0).start()
        wait_for(lambda: worker.output.count("released] succeeded") == 3, "every task", timeout=60)
