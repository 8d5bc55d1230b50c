"""Health, metrics, logs, headers, and checks on the project as a whole."""

import logging
import tomllib
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator

from config import cli
from config.celery import app
from tests.players.factories import api_as, make_organiser, make_user
from tests.support.site import ROOT
from tournaments.core.queue import Due
from tournaments.matches.models import Match
from tournaments.server.operations import health
from tournaments.server.operations.logs import Discreet


def test_health_is_the_age_of_the_oldest_overdue_work(client, db):
    assert client.get("/healthz").json()["overdue_seconds"]["play"] == 0
    api_as(make_user("anna")).post("/api/v1/matches/", {"preset": "standard", "opponent": "bot-easy"})
    Match.objects.update(bot_due=timezone.now() - timedelta(minutes=5))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (503, "stalled")
    assert 300 <= response.json()["overdue_seconds"]["play"] < 400


def test_a_backlog_of_analysis_is_shown_but_is_no_fault(client, db, monkeypatch):
    monkeypatch.setattr(health, "all_overdue", lambda now: [Due("analysis.x", (), now - timedelta(hours=1))])
    response = client.get("/healthz")
    assert (response.status_code, response.json()["overdue_seconds"]["analysis"]) == (200, 3600)


def test_health_reflects_the_database(client, db, monkeypatch):
    def fail(now):
        raise OperationalError

    monkeypatch.setattr(health, "all_overdue", fail)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "unreachable")


def test_metrics_are_for_staff_and_name_nobody(db):
    anna = api_as(make_user("anna"))
    match = anna.post("/api/v1/matches/", {"preset": "standard", "opponent": "bot-easy"}).json()
    anna.get(f"/api/v1/matches/{match['id']}/")
    assert api_as(None).get("/metrics").status_code == 401
    assert anna.get("/metrics").status_code == 403
    text = api_as(make_organiser("olga")).get("/metrics", headers={"Accept": "text/plain"}).text
    assert 'crawford_matches{status="waiting"} 1.0' in text
    assert 'crawford_request_seconds_count{method="POST",route="/api/v1/matches/",status="201"}' in text
    assert f"/matches/{match['id']}/" not in text


@pytest.mark.parametrize(
    "line",
    [
        "Cannot connect to redis://:SECRET@redis:6379/0",
        "postgres://crawford:SE@CRET@postgres/crawford",
        "Internal Server Error: /account/reset/MQ/SECRET/",
        "Authorization: Bearer SECRET-and-more-of-it",
        "GET /matches/3/?invite=SECRET&x=1",
        "SMTPRecipientsRefused: {'SECRET@example.org': 550}",
    ],
)
def test_logs_carry_no_secret(line):
    written = Discreet().format(logging.makeLogRecord({"msg": line}))
    assert "CRET" not in written
    assert "***" in written


@pytest.mark.parametrize("address", ["/account/sign-in/", "/admin/login/", "/api/v1/presets/", "/nowhere/"])
def test_every_answer_carries_the_security_headers(client, db, address):
    headers = client.get(address).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"


def test_a_form_with_a_nul_never_reaches_its_view(client, db):
    assert client.post("/account/sign-in/", {"username": "an\0na", "password": "x"}).status_code == 400


def test_the_schema_is_valid_and_has_no_warnings(db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/matches/{id}/stream/" in (tmp_path / "schema.yml").read_text()


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_each_task_that_follows_a_match_exists(settings):
    app.loader.import_default_modules()
    assert set(settings.MATCH_FINISHED_TASKS) <= set(app.tasks)


def test_the_schema_is_built_once_for_both_formats(client, db, monkeypatch):
    as_json = client.get("/api/schema/?format=json").json()
    monkeypatch.delattr(SchemaGenerator, "get_schema")
    assert "/api/v1/matches/" in as_json["paths"]
    assert client.get("/api/schema/").text.startswith("openapi: 3")
    assert client.get("/api/schema/", headers={"Accept": "application/json"}).json() == as_json


def test_the_version_is_crawfords_own(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["crawford", "--version"])
    cli.main()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert capsys.readouterr().out == f"{project['version']}\n"


def test_a_test_message_says_what_became_of_it(settings, mailoutbox, capsys):
    settings.EMAIL_ENABLED = False
    with pytest.raises(CommandError, match="Set EMAIL_URL"):
        call_command("sendtestemail", "ann@example.org")
    settings.EMAIL_ENABLED = True
    call_command("sendtestemail", "ann@example.org")
    assert (len(mailoutbox), capsys.readouterr().out) == (1, "The mail server took the message.\n")
