"""A full disk still answers queries, so health has to look further."""

import shutil
import sqlite3

import psycopg
import pytest
from django.db import OperationalError

from tournaments.server.operations import storage
from tournaments.server.web.middleware import Guards


def health_of(client):
    response = client.get("/healthz")
    return response.status_code, response.json()["database"]


def test_health_is_red_while_sqlite_has_no_room(client, db, monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(storage, "sqlite_file", lambda: tmp_path / "crawford.sqlite3")
    assert health_of(client) == (200, "ok")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage._replace(free=4096))
    assert health_of(client) == (503, "full")


def sqlite_full():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.execute("CREATE TABLE more (rows)")
    database.close()
    return raised.value


@pytest.mark.parametrize("cause", [sqlite_full, psycopg.errors.DiskFull])
def test_a_request_that_finds_the_disk_full_turns_health_red(client, db, rf, monkeypatch, caplog, cause):
    monkeypatch.setattr(storage, "_full_until", 0.0)
    error = OperationalError()
    error.__cause__ = cause()
    assert Guards(None).process_exception(rf.post("/api/v1/matches/"), error).status_code == 503
    assert "Make room" in caplog.text
    assert health_of(client) == (503, "full")
