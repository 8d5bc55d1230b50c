"""The README's curl session and the example clients, run as they are written."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.client import PASSWORD
from tests.support.processes import wait_for
from tests.support.programs import find_program

ROOT = Path(__file__).parents[2]


def run(*command):
    environment = os.environ | {"no_proxy": "127.0.0.1"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_readmes_first_move(shared_server):
    find_program("curl")
    [script] = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    printed = run(find_program("bash"), "-ec", script.replace("http://127.0.0.1:8000", shared_server.url))
    move = ast.literal_eval(printed.splitlines()[-1])
    assert (move["type"], move["seat"]) == ("move", 0)


def test_the_example_client_plays_a_match(shared_server):
    shared_server.player("ben")
    printed = run(sys.executable, ROOT / "docs/example_client.py", shared_server.url, "ben", PASSWORD)
    assert re.search(r"^(ben|bot-easy) wins, [123]-0$", printed, re.MULTILINE)


def test_gnu_backgammon_plays_expert_in_an_event(shared_server, gnubg):
    director = shared_server.organiser()
    shared_server.client().post("players/", username="gnu", password=PASSWORD, engine=True)
    director.post("tournaments/", name="Programs", slug="programs", length=2, engines=True)
    for entrant in ({"player": "gnu"}, {"bot": "expert"}):
        director.post("tournaments/programs/entries/", **entrant)
    command = [sys.executable, ROOT / "docs/gnubg_client.py", shared_server.url, "gnu", PASSWORD, gnubg]
    with subprocess.Popen(command, env=os.environ | {"no_proxy": "127.0.0.1"}) as client:

        def is_over():
            assert client.poll() is None
            return director.get("tournaments/programs/")["status"] == "finished"

        try:
            director.post("tournaments/programs/start/")
            wait_for(is_over, "the event to end", timeout=600, interval=0.5)
        finally:
            client.kill()
    [final] = director.all("tournaments/programs/pairings/")
    assert director.get(f"matches/{final['match']}/")["ending"] == "played"
