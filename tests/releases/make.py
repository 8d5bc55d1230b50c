"""Makes the fixture of the version in pyproject.toml: `python -m tests.releases.make`."""

import argparse
import gzip
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing

from tests.releases.club import Club
from tests.releases.fixture import VERSION, Fixture, database_of, describe_surface, run_inside
from tests.releases.year import Year
from tests.support.site import Site


def make(fixture, site):
    site.add_web()
    club = Club(site.start())
    club.fill()
    Year(club).fill()
    site.web.stop()
    answers = run_inside(site, "leave_work_undone", "name_the_tokens", "print_answers")
    backup, compact = site.folder / "backup.jsonl.gz", site.folder / "compact.sqlite3"
    site.run("backup", backup)
    with closing(sqlite3.connect(database_of(site))) as database:
        database.execute("VACUUM INTO ?", [str(compact)])
    fixture.database.parent.mkdir(exist_ok=True)
    fixture.database.write_bytes(gzip.compress(compact.read_bytes()))
    fixture.answers.write_bytes(gzip.compress(answers.encode()))
    shutil.copyfile(backup, fixture.backup)
    fixture.surface.write_bytes(describe_surface(site))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only for a version that is not yet released")
    replace, fixture = parser.parse_args().replace, Fixture(VERSION)
    if fixture.database.exists() and not replace:
        sys.exit(f"{VERSION} has its fixture. Raise the version or, if it is not released, add --replace.")
    with tempfile.TemporaryDirectory(prefix="crawford-release-") as folder, Site(folder) as site:
        make(fixture, site)
    print(f"Wrote {fixture.database.parent}")


if __name__ == "__main__":
    main()
