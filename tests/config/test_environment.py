from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment


def test_processes_that_start_together_agree_on_one_key(tmp_path, monkeypatch):
    monkeypatch.delenv("CRAWFORD_SECRET_KEY", raising=False)
    with ThreadPoolExecutor(8) as threads:
        keys = set(threads.map(environment.secret_key, [tmp_path] * 8))
    assert [len(key) for key in keys] == [64]
    assert [file.name for file in tmp_path.iterdir()] == ["secret-key"]


def test_only_web_processes_pool_their_connections(tmp_path):
    url = "postgresql://anna:p%40ss@db.example:5433/club?sslmode=require"
    web, worker = (environment.database(url, tmp_path, pooled=pooled) for pooled in (True, False))
    assert (web["PASSWORD"], web["PORT"], web["OPTIONS"]["sslmode"]) == ("p@ss", 5433, "require")
    assert "pool" in web["OPTIONS"]
    assert "pool" not in worker["OPTIONS"]


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("CRAWFORD_RATE_LIMITS", "sometimes", lambda name: environment.switch(name, True)),
        ("CRAWFORD_PROXIES", "-1", lambda name: environment.count(name, 0)),
        ("CRAWFORD_URL", "https://example.org/backgammon", lambda name: environment.site_url()),
        ("CRAWFORD_TIME_ZONE", "Athens", lambda name: environment.time_zone()),
        ("CRAWFORD_LOG_LEVEL", "loud", lambda name: environment.log_level()),
        ("REDIS_URL", "localhost:6379", lambda name: environment.redis_url()),
        ("EMAIL_URL", "mail.example.org", lambda name: environment.email()),
    ],
)
def test_a_wrong_value_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read(name)


def test_a_mail_server_is_read_from_its_url(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://club%40example.org:p%40ss@mail.example.org:587")
    mail = environment.email()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("club@example.org", "p@ss")
    assert (mail["EMAIL_HOST"], mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"]) == ("mail.example.org", 587, True)


def test_an_sqlite_without_returning_is_refused_at_the_start(monkeypatch, tmp_path):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"SQLite 3\.35 or later"):
        environment.database("", tmp_path, pooled=False)
    assert environment.database("postgres://crawford@localhost/club", tmp_path, pooled=False)


def test_a_folder_that_cannot_keep_the_key_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("CRAWFORD_SECRET_KEY", raising=False)
    with pytest.raises(ImproperlyConfigured, match="CRAWFORD_DATA_DIR"):
        environment.secret_key(tmp_path / "gone")
