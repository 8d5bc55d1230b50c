"""Finds the outside programs that some tests need, or skips the test with the reason."""

import os
import shutil
from pathlib import Path

import pytest


def find_program(*names):
    """The first of these programs on PATH or where Debian keeps it."""
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games", "/usr/sbin", *map(str, postgres)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{names[0]} is not installed")
