"""Real match files, which are other people's and so are kept outside the project."""

import csv
import os
from pathlib import Path

import pytest


def real_files(beside=None):
    """Each row of expected.tsv, in the folder or the one `beside` it, with the file's bytes as `data`."""
    if not (folder := os.environ.get("CRAWFORD_MATCH_FILES")):
        pytest.skip("CRAWFORD_MATCH_FILES does not name a folder of real match files")
    folder = Path(folder).resolve().with_name(beside) if beside else folder
    with Path(folder, "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    return [row | {"data": Path(folder, row["file"]).read_bytes()} for row in rows]
