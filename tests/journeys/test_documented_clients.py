"""The README's curl session and the example client, run as they are written."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.client import PASSWORD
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
