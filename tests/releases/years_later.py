"""The `crawford` command with its clock two years on, so that even a new fixture is opened late."""

import runpy
import sys
from datetime import timedelta
from pathlib import Path

import time_machine

if __name__ == "__main__":
    root = Path(__file__).resolve().parents[2]
    sys.path[0] = str(root)
    time_machine.travel(timedelta(days=730)).start()
    runpy.run_path(str(root / "manage.py"), run_name="__main__")
