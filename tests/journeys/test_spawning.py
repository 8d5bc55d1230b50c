"""`crawford worker` as on macOS and Windows, where a process starts afresh and inherits nothing."""

import sys

from tests.support import events
from tests.support.processes import is_alive, wait_for
from tests.support.site import ROOT, Site

WITHOUT_FORK = """
import os
import billiard
from config.cli import main

billiard.set_start_method("spawn", force=True)
del os.fork
if __name__ == "__main__":
    main()
"""


def test_a_worker_that_cannot_fork_runs_an_event_and_leaves_nothing_behind(redis_server, tmp_path):
    launcher = tmp_path / "without_fork.py"
    launcher.write_text(WITHOUT_FORK)
    env = {"REDIS_URL": redis_server.url, "PYTHONPATH": str(ROOT)}
    with Site(tmp_path, (sys.executable, launcher), **env) as site:
        site.add_web().start()
        worker = site.add_worker(concurrency=2).start()
        organiser = site.organiser()
        events.start_knock_out(organiser, "open", bots=2)
        organiser.play_tournament("open", timeout=120)
        events.assert_one_champion(organiser, "open", entrants=2)
        family = worker.family()
        assert sum("spawn_main" in " ".join(each.cmdline()) for each in family if is_alive(each)) == 7
        worker.child.kill()
        worker.child.wait()
        wait_for(lambda: not any(map(is_alive, family)), "the orphans to stop")
        assert "Traceback" not in site.logs
        assert "starting it again" not in site.logs
