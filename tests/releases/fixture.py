"""The files that a release leaves, in a folder named for its version."""

import gzip
import json
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tests.support.site import ROOT

FOLDER = Path(__file__).parent
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


@dataclass(frozen=True)
class Fixture:
    version: str

    @property
    def database(self):
        """The SQLite file, gzipped."""
        return FOLDER / self.version / "crawford.sqlite3.gz"

    @property
    def backup(self):
        """The same data, as that release's `crawford backup` wrote it."""
        return FOLDER / self.version / "backup.jsonl.gz"

    @property
    def answers(self):
        """What that release's API said of the data, by path."""
        return FOLDER / self.version / "answers.json.gz"

    @property
    def surface(self):
        """Its public interface, as `surface.py` printed it."""
        return FOLDER / "surfaces" / f"{self.version}.json"

    def read_answers(self):
        return json.loads(gzip.decompress(self.answers.read_bytes()))

    def unpack(self, site):
        database_of(site).parent.mkdir(exist_ok=True)
        database_of(site).write_bytes(gzip.decompress(self.database.read_bytes()))


def all_fixtures():
    return [Fixture(file.parent.name) for file in sorted(FOLDER.glob("*/crawford.sqlite3.gz"))]


def database_of(site):
    return Path(site.env["CRAWFORD_DATA_DIR"]) / "crawford.sqlite3"


def describe_surface(site, *options):
    command = [sys.executable, FOLDER / "surface.py", *options]
    return subprocess.run(command, cwd=ROOT, env=site.env, check=True, stdout=subprocess.PIPE).stdout


def run_inside(site, *functions):
    """Call these functions of `inside.py`, and return what they print."""
    return site.shell("; ".join(["from tests.releases import inside", *(f"inside.{f}()" for f in functions)]))
